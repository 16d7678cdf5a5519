import { createInput } from 'tickwise';
import { browser } from 'tickwise/dom';
import { createTally, define } from './tally.js';

/** In milliseconds, as on the page that recorded. */
const TICK = 4;

const standIn = (object, name, value) => Object.defineProperty(object, name, { value, configurable: true });

function createEvent(window, { event: type, at, hidden, ...fields }) {
  const Kind = /^key/.test(type) ? 'KeyboardEvent' : type === 'wheel' ? 'WheelEvent' : 'PointerEvent';
  const event = new window[Kind](type, { bubbles: true, cancelable: true, ...fields });
  // No constructor sets these as the recording browser did.
  for (const name of ['wheelDeltaX', 'wheelDeltaY']) standIn(event, name, fields[name] ?? 0);
  return standIn(event, 'timeStamp', at);
}

function changePad(pads, { pad: index, id, mapping, gone, buttons = {}, axes = {} }) {
  if (id !== undefined) pads[index] = { id, index, mapping, connected: true, buttons: [], axes: [] };
  for (const [i, value] of Object.entries(buttons)) pads[index].buttons[i] = { value, pressed: value > 0.12 };
  Object.assign(pads[index].axes, axes);
  if (gone) pads[index] = null;
}

/**
 * Replays one task of a file from the "Check my devices" page, in a frame that claims to be the browser that recorded
 * it and on the recorded clock. Returns what each action read.
 */
export function playDeviceCheck({ platform, userAgent }, { view, buttons, steps }) {
  const frame = globalThis.document.body.appendChild(globalThis.document.createElement('iframe'));
  const { contentWindow: window, contentDocument: document } = frame;
  const { width, height, ...sizes } = view;
  const stage = document.body.appendChild(document.createElement('div'));
  stage.style.cssText = `position: fixed; left: 0; top: 0; width: ${width}px; height: ${height}px`;
  const pads = [];
  let hasFocus = true;
  let now = 0;
  for (const [name, value] of Object.entries(sizes)) standIn(window, name, value);
  standIn(window.navigator, 'platform', platform);
  standIn(window.navigator, 'userAgent', userAgent);
  standIn(window.navigator, 'getGamepads', () => pads);
  standIn(document, 'hasFocus', () => hasFocus);
  standIn(performance, 'now', () => now);

  function play(step) {
    if (!step.event) return changePad(pads, step);
    if ('hidden' in step) standIn(document, 'hidden', step.hidden);
    const isFocus = step.event === 'blur' || step.event === 'focus';
    if (isFocus) hasFocus = step.event === 'focus';
    (isFocus ? window : stage).dispatchEvent(createEvent(window, step));
  }

  // The pads at time 0 were there before the input was.
  const early = steps.filter((step) => !step.event && !step.at);
  for (const step of early) play(step);
  const tally = createTally(
    createInput(define(buttons), { source: browser(stage, { pollRate: 0 }), maxStall: Infinity }),
  );
  try {
    for (const [index, step] of steps.entries()) {
      if (early.includes(step)) continue;
      for (; now < step.at; now = Math.min(step.at, now + TICK)) {
        tally.input.tick();
        tally.count();
      }
      play(step);
      // Pads with one stamp were seen by one poll.
      if (!step.event && steps[index + 1]?.at !== step.at) window.dispatchEvent(new window.Event('gamepadconnected'));
    }
    return tally.read();
  } finally {
    tally.input.dispose();
    frame.remove();
    delete performance.now;
  }
}
