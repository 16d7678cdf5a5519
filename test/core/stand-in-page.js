import { createInput } from 'tickwise';
import { browser } from 'tickwise/dom';

const AT_REST = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false, clientX: 50, clientY: 50 };

/** Node's own `EventTarget` would keep a listener's error from the test, and end the process with it. */
function createTarget(fields) {
  let listeners = [];
  return {
    ...fields,
    addEventListener: (type, listener) => listeners.push({ type, listener }),
    removeEventListener(type, listener) {
      listeners = listeners.filter((other) => other.type !== type || other.listener !== listener);
    },
    dispatchEvent(event) {
      for (const { type, listener } of listeners) if (type === event.type) listener(event);
    },
  };
}

/** Just enough of a page for `browser()`, with an element of 100 by 100 pixels. */
export function openPage() {
  const styles = new Map();
  const pads = [];
  const window = createTarget({
    navigator: { platform: 'Linux', userAgent: '', getGamepads: () => pads },
    performance,
    clearInterval() {},
    getComputedStyle: () => ({ getPropertyValue: () => '' }),
  });
  const document = createTarget({ defaultView: window, hasFocus: () => true });
  const element = createTarget({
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
  function send(to, type, { target = element, ...fields }) {
    const event = Object.assign(new Event(type, { cancelable: true }), AT_REST, fields);
    Object.defineProperty(event, 'target', { value: target });
    to.dispatchEvent(event);
    return event.defaultPrevented;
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
