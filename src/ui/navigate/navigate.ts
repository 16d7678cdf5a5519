import { list, ofType, refuse, shape, text } from '../../core/check/rules.js';
import type { Device } from '../../core/source/control.js';
import { hubOf, type Source } from '../../core/source/source.js';
import { htmlWidgets } from './move.js';
import { allowPads, Navigation, type Steering } from './navigation.js';
import { type PickerOptions, pick } from './picker.js';

export interface NavigateOptions extends PickerOptions {
  /** Is called for Escape and a pad's right button, unless they close a dialog. With none, the game hears them. */
  onBack?(): void;
  /** The pads that may steer. Default: all. */
  readonly devices?: readonly Device[];
}

/**
 * Steers the HTML in `root` by pad and by arrow keys, whenever it is shown and no later navigation is. The game does
 * not hear the presses that do so. Returns what stops it.
 */
export function navigate(root: Element, source: Source | readonly Source[], options: NavigateOptions = {}): () => void {
  if (!root?.ownerDocument?.defaultView) refuse('root', root, 'an element of a page');
  const callback = ofType('function');
  shape({ onBack: callback, devices: list, letters: text, localize: callback })(options, 'navigate options');
  const steering: Steering = {
    hubs: [source].flat().map(hubOf),
    widgets: htmlWidgets(),
    allows: allowPads(options.devices),
    onBack: options.onBack,
    pick: (element) => pick(element, steering, options),
  };
  return new Navigation(root, steering).stop;
}
