import { createInput } from 'tickwise';
import { browser } from 'tickwise/dom';

const AT_REST = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false, clientX: 50, clientY: 50 };

/** Just enough of a page for `browser()`, with an element of 100 by 100 pixels. */
export function openPage() {
  const styles = new Map();
  const pads = [];
  const window = Object.assign(new EventTarget(), {
    navigator: { platform: 'Linux', userAgent: '', getGamepads: () => pads },
    performance,
    clearInterval() {},
    getComputedStyle: () => ({ getPropertyValue: () => '' }),
  });
  const document = Object.assign(new EventTarget(), { defaultView: window, hasFocus: () => true });
  const element = Object.assign(new EventTarget(), {
    ownerDocument: document,
    style: {
      getPropertyValue: (name) => styles.get(name) ?? '',
      setProperty: (name, value) => styles.set(name, value),
    },
    getRootNode: () => document,
    hasAttribute: () => true,
    getBoundingClientRect: () => ({ left: 0, top: 0, width: 100, height: 100 }),
  });
  const source = browser(element, { pollRate: 0 });

  /** Says whether the event lost its default. */
  function send(to, type, { target, ...fields }) {
    const event = Object.assign(new Event(type, { cancelable: true }), AT_REST, fields);
    if (target) Object.defineProperty(event, 'target', { value: target });
    return !to.dispatchEvent(event);
  }
  const down = (code, fields) => send(window, 'keydown', { code, ...fields });
  const up = (code, fields) => send(window, 'keyup', { code, ...fields });

  return {
    source,
    input: (actions, options) => createInput(actions, { source, ...options }),
    down,
    up,
    tap: (code, fields) => [down(code, fields), up(code, fields)][0],
    onElement: (type, fields) => send(element, type, fields),
    scrolls: () => styles.get('touch-action') !== 'none',
    /** Plugs in a standard pad, or changes it. Only the listed buttons are down. */
    setPad(index, held = [], axes = [0, 0, 0, 0]) {
      const buttons = Array.from({ length: 17 }, (_, button) => ({ value: +held.includes(button) }));
      const isNew = !pads[index];
      pads[index] = { id: `Pad ${index}`, index, mapping: 'standard', buttons, axes };
      if (isNew) send(window, 'gamepadconnected', {});
    },
  };
}
