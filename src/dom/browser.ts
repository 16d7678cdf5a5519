import { flag, oneOf, range, refuse, shape } from '../core/check/rules.js';
import type { Device } from '../core/source/control.js';
import { createSource, type Hub, hubOf, type Source } from '../core/source/source.js';
import { watchFocus } from './focus.js';
import { watchKeys } from './keys/keys.js';
import { trackModifiers } from './keys/modifiers.js';
import { pollPads } from './pads/pads.js';
import { type BrowserOptions, openPage } from './page.js';
import { watchPointers } from './pointer/pointers.js';
import { watchWheel } from './pointer/wheel.js';

/** The keyboard, mouse, touch surface and pads of a page. Pads are added to `devices` as they are met. */
export interface BrowserSource extends Source {
  readonly element: HTMLElement;
  readonly keyboard: Device;
  readonly mouse: Device;
  readonly touch: Device;
}

export const browserHubOf = (source: BrowserSource): Hub =>
  source?.element ? hubOf(source) : refuse('source', source, 'from browser()');

/** An element keeps its source under this key. */
const SOURCE = Symbol();

/**
 * The source for a game on `element`. An element has one set of devices, however often this is called on it. It touches
 * the page from its first input until its last is disposed.
 */
export function browser(element: HTMLElement, options: BrowserOptions = {}): BrowserSource {
  if (!element?.ownerDocument?.defaultView) refuse('element', element, 'an element of a page');
  shape({
    preventDefault: flag,
    keys: oneOf(['window', 'element']),
    pollRate: range(0, 1000),
    swipeDistance: range(1, 10_000),
  })(options, 'browser options');
  const owner: HTMLElement & { [SOURCE]?: (options: BrowserOptions) => BrowserSource } = element;
  owner[SOURCE] ??= openElement(element);
  return owner[SOURCE](options);
}

function openElement(element: HTMLElement): (options: BrowserOptions) => BrowserSource {
  let options: BrowserOptions = {};
  let ended = false;
  let poll: () => void;

  const source = createSource({
    devices: [{ kind: 'keyboard' }, { kind: 'mouse' }, { kind: 'touch' }],
    poll: () => poll(),
    attach() {
      const page = openPage({ hub: hubOf(source), element, options, keyboard, mouse, touch });
      ended = false;
      const isAway = watchFocus(page);
      const modifiers = trackModifiers(page);
      watchKeys(page, modifiers, isAway);
      watchPointers(page, modifiers);
      watchWheel(page, modifiers);
      const scanPads = pollPads(page, isAway);
      poll = () => {
        page.settle();
        hubOf(source).setIdle(!scanPads());
      };
      return () => {
        ended = true;
        for (const undo of page.undo) undo();
      };
    },
  });
  const [keyboard, mouse, touch] = source.devices;
  const shared = Object.assign(source, { element, keyboard, mouse, touch });
  Object.assign(hubOf(source).sink, { connections: [], mappings: [] });
  // An input knows a device by its controls, and a screen that nobody has touched has none.
  hubOf(source).sink.control(touch, 'Touch');
  return (stated) => {
    // A scene that has ended leaves no options behind for the next.
    options = Object.assign(ended ? {} : options, stated);
    ended = false;
    hubOf(source).bindingsChanged();
    return shared;
  };
}
