import { createInput } from 'tickwise';
import { browser } from 'tickwise/dom';
import { fakePads } from './fake-pads.js';
import { createTally, define } from './tally.js';

const PLATFORMS = { linux: 'Linux x86_64', android: 'Linux armv81', mac: 'MacIntel', ios: 'iPhone', windows: 'Win32' };
const MARKUP = `<canvas id=canvas tabindex=0></canvas><input id=field><div id=page></div><textarea id=area></textarea>
  <div id=editor contenteditable></div><select id=select></select><input id=slider type=range><div id=host></div>`;

const standIn = (object, name, value) => Object.defineProperty(object, name, { value, configurable: true });

function createEvent(window, type, { bare, ...fields }) {
  const init = { bubbles: true, cancelable: true, composed: true, pointerType: 'mouse', pointerId: 1, ...fields };
  if (bare) return new window.Event(type, init);
  if (type.startsWith('key')) return new window.KeyboardEvent(type, init);
  if (type.startsWith('pointer')) return new window.PointerEvent(type, init);
  if (type !== 'wheel') return new window.MouseEvent(type, init);
  const wheel = new window.WheelEvent(type, init);
  return 'wheelDeltaY' in fields ? standIn(wheel, 'wheelDeltaY', fields.wheelDeltaY) : wheel;
}

/**
 * Plays a case in a frame of its own that claims to be the case's platform. Returns one `{ actual, expected }` for
 * each thing that the case checks.
 */
export function playCase({ platform, userAgent, buttons, options, steps }) {
  const frame = globalThis.document.body.appendChild(globalThis.document.createElement('iframe'));
  const { contentWindow: window, contentDocument: document } = frame;
  document.body.innerHTML = MARKUP;
  const shadow = document.getElementById('host').attachShadow({ mode: 'open' });
  shadow.innerHTML = '<input id=shadowField>';
  const byId = (id) => document.getElementById(id) ?? shadow.getElementById(id);
  const canvas = byId('canvas');
  canvas.focus();
  let hasFocus = true;
  let focused = document.body;
  let firstStamp;
  standIn(window.navigator, 'platform', PLATFORMS[platform]);
  standIn(window.navigator, 'userAgent', userAgent ?? '');
  standIn(document, 'hasFocus', () => hasFocus);
  const setPads = fakePads(window);
  const tally = createTally(createInput(define(buttons), { source: browser(canvas, options), maxStall: Infinity }));
  const checks = [];

  function dispatch({ event: type, on, ago, timeStamp, prevented, ...fields }) {
    if (type === 'blur' || type === 'focus') {
      hasFocus = type === 'focus' || !!fields.toFrame;
      return window.dispatchEvent(new window.Event(type));
    }
    const event = createEvent(window, type, fields);
    firstStamp ??= event.timeStamp;
    if ((timeStamp ?? ago) !== undefined) standIn(event, 'timeStamp', timeStamp ?? firstStamp - ago);
    (on ? byId(on) : type.startsWith('key') ? focused : canvas).dispatchEvent(event);
    if (prevented !== undefined)
      checks.push({ actual: { prevented: event.defaultPrevented }, expected: { prevented } });
  }

  for (const step of steps) {
    if (step.event) dispatch(step);
    if ('hasFocus' in step) hasFocus = step.hasFocus;
    if (step.pads) setPads(step.pads);
    if (step.pageHandler) document.addEventListener(step.pageHandler, (event) => event[step.calls]());
    if (step.focus) {
      focused = byId(step.focus);
      focused.focus();
    }
    if ('lock' in step) {
      standIn(document, 'pointerLockElement', step.lock ? canvas : null);
      document.dispatchEvent(new window.Event('pointerlockchange'));
    }
    if ('hidden' in step) {
      standIn(document, 'hidden', step.hidden);
      standIn(document, 'visibilityState', step.hidden ? 'hidden' : 'visible');
      document.dispatchEvent(new window.Event('visibilitychange'));
    }
    if (step.expect) {
      checks.push({ actual: tally.read(), expected: step.expect });
      firstStamp = undefined;
    }
  }
  tally.input.dispose();
  frame.remove();
  return checks;
}
