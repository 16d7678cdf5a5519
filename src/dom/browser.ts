import { flag, oneOf, range, refuse, shape } from '../core/check/rules.js';
import { INTERNALS } from '../core/internals.js';
import { createHub, type Device, hubOf, type Source } from '../core/source/hub.js';
import { watchFocus } from './focus.js';
import { watchKeys } from './keys/keys.js';
import { trackModifiers } from './keys/modifiers.js';
import { pollPads } from './pads/pads.js';
import { type BrowserHub, type BrowserOptions, openPage } from './page.js';
import { watchPointers } from './pointer/pointers.js';
import { watchWheel } from './pointer/wheel.js';

/** The keyboard, mouse, touch surface and pads of a page. Pads are added to `devices` as they are met. */
export interface BrowserSource extends Source {
  readonly element: HTMLElement;
  readonly keyboard: Device;
  readonly mouse: Device;
  readonly touch: Device;
}

export function browserHubOf(source: BrowserSource): BrowserHub {
  const hub = hubOf(source) as BrowserHub;
  return hub.translators ? hub : refuse('source', source, 'from browser()');
}

/** The source for a game on `element`. It touches the page from its first input until its last is disposed. */
export function browser(element: HTMLElement, options: BrowserOptions = {}): BrowserSource {
  if (!element?.ownerDocument?.defaultView) refuse('element', element, 'an element of a page');
  shape({
    preventDefault: flag,
    keys: oneOf(['window', 'element']),
    pollRate: range(0, 1000),
    swipeDistance: range(1, 10_000),
  })(options, 'browser options');
  const devices = (['keyboard', 'mouse', 'touch'] as const).map(
    (kind): Device => ({ kind, name: kind, connected: true }),
  );
  const [keyboard, mouse, touch] = devices;

  function attach(): () => void {
    const page = openPage({ hub, element, options, keyboard, mouse, touch });
    const isAway = watchFocus(page);
    const modifiers = trackModifiers(page);
    watchKeys(page, modifiers, isAway);
    watchPointers(page, modifiers);
    watchWheel(page, modifiers);
    const scanPads = pollPads(page, devices, isAway);
    hub.poll = () => {
      page.settle();
      scanPads();
    };
    return () => {
      hub.poll = hub.rebound = undefined;
      for (const undo of page.undo) undo();
      hub.cancel();
    };
  }

  const hub: BrowserHub = Object.assign(createHub(attach), { translators: [] });
  const source = { element, devices, keyboard, mouse, touch, [INTERNALS]: hub };
  return source;
}
