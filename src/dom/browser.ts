import { flag, oneOf, range, refuse, shape } from '../core/check/rules.js';
import type { Device } from '../core/source/control.js';
import { createSource, type Hub, hubOf, type Source } from '../core/source/source.js';
import { createPageClock } from './clock.js';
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

type Stated = BrowserSource & { readonly options: BrowserOptions };

/** An element keeps its latest source under this key. */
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
  const owner: HTMLElement & { [SOURCE]?: Stated } = element;
  const latest = owner[SOURCE] ?? openElement(element, () => (owner[SOURCE] as Stated).options);
  // Other options make another handle on the same devices, so that each input keeps those that it was made with.
  owner[SOURCE] =
    JSON.stringify(options) === JSON.stringify(latest.options) ? latest : { ...latest, options: { ...options } };
  return owner[SOURCE];
}

function openElement(element: HTMLElement, latestOptions: () => BrowserOptions): Stated {
  let poll: () => void;
  const clock = createPageClock();
  const source = createSource({
    devices: [{ kind: 'keyboard' }, { kind: 'mouse' }, { kind: 'touch' }],
    poll: () => poll(),
    now: clock.now,
    attach() {
      const page = openPage({ hub, element, options: latestOptions(), keyboard, mouse, touch });
      const isAway = watchFocus(page);
      const modifiers = trackModifiers(page);
      watchKeys(page, modifiers, isAway);
      watchPointers(page, modifiers);
      watchWheel(page, modifiers);
      const scanPads = pollPads(page, isAway);
      poll = () => {
        page.settle();
        hub.setIdle(!scanPads());
      };
      return () => {
        clock.forget();
        for (const undo of page.undo) undo();
      };
    },
  });
  const hub = hubOf(source);
  const [keyboard, mouse, touch] = source.devices;
  Object.assign(hub.sink, { connections: [], mappings: [], strokes: new Map() });
  // An input knows a device by its controls, and a screen that nobody has touched has none.
  hub.sink.control(touch, 'Touch');
  return { ...source, element, keyboard, mouse, touch, options: {} };
}
