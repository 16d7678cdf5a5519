import { ofType, refuse, shape, text } from '../../core/check/rules.js';
import type { Source } from '../../core/source/source.js';
import { HTML } from './html.js';
import { STEERING_RULES, type SteeringOptions, steeringOf } from './options.js';
import { type PickerOptions, pick } from './picker.js';
import { steer } from './steer.js';

export interface NavigateOptions extends SteeringOptions, PickerOptions {}

/**
 * Steers the HTML in `root` by pad and by arrow keys, whenever it is shown and no later navigation is. The game does
 * not hear the presses that do so. Returns what stops it.
 */
export function navigate(root: Element, source: Source | readonly Source[], options: NavigateOptions = {}): () => void {
  if (!root?.ownerDocument?.defaultView) refuse('root', root, 'an element of a page');
  shape({ ...STEERING_RULES, letters: text, localize: ofType('function') })(options, 'navigate options');
  const steering = { ...HTML, ...steeringOf(source, options) };
  const over = new AbortController();
  let closePicker: (() => void) | undefined;
  function openPicker(element: HTMLElement): boolean {
    closePicker = pick(element, steering, options);
    return !!closePicker;
  }
  steer(root, { ...steering, pick: openPicker }, over.signal);
  return () => {
    closePicker?.();
    over.abort();
  };
}
