import { button, createInput, manual } from 'tickwise';
import { captureControl, setBindings } from 'tickwise/bindings';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ACTIONS, game } from './game.js';

test.each(['Space', 'MouseLeft', 'PadSouth', 'PadRightTrigger', 'PadLeftStickUp', 'PadAxis3Minus', 'WheelDown'])(
  '%s is captured and reaches no input',
  async (control) => {
    const { input, source, pressed } = game();
    const other = createInput({ any: button([control]) }, { source });
    const captured = captureControl(input);
    source.press(control);
    expect(await captured).toBe(control);
    expect(pressed()).toEqual([]);
    expect(input.actions.move.y).toBe(0);
    other.tick();
    expect(other.actions.any.pressed).toBe(false);

    source.release(control);
    source.press(control);
    other.tick();
    expect(other.actions.any.pressed).toBe(true);
  },
);

test('a trigger that goes on moving after its capture does not press its new action', async () => {
  const { input, source, pressed, tap } = game();
  const captured = captureControl(input);
  source.set('PadLeftTrigger', 0.6);
  setBindings(input, 'jump', [await captured]);
  for (const value of [0.9, 0.45, 0.7, 0]) source.set('PadLeftTrigger', value);
  expect(pressed()).toEqual([]);
  expect(tap('PadLeftTrigger')).toEqual(['jump']);
});

test('all the notches of the captured turn are kept from the game', async () => {
  const { input, source, pressed } = game({ next: button(['WheelDown']) });
  const captured = captureControl(input);
  source.move('Wheel', 0, 3);
  expect(await captured).toBe('WheelDown');
  expect(pressed()).toEqual([]);
});

test('what is held, a drifting stick, a trigger at rest, the mouse moving and a touch are no answer', async () => {
  const { input, source } = game();
  source.press('Space');
  source.set('PadLeftX', 0.45);
  source.set('PadAxis2', -1);
  input.tick();
  const captured = captureControl(input);
  source.set('PadLeftX', 0.55);
  source.set('PadRightY', 0.3);
  for (const value of [-0.98, -0.2, -1]) source.set('PadAxis2', value);
  source.move('MouseMove', 50, 0);
  source.press('Touch');
  source.release('Space');
  input.tick();
  expect(input.actions.jump.released).toBe(true);
  expect(input.actions.look.x).toBe(0);
  source.set('PadAxis2', 0.8);
  expect(await captured).toBe('PadAxis2Plus');
});

test.each([
  [{}, ['ShiftRight', 'ControlLeft', 'KeyS'], 'Control+Shift+KeyS'],
  [{}, ['AltLeft', 'MouseLeft'], 'Alt+MouseLeft'],
  [{}, ['ShiftLeft', '-ShiftLeft'], 'ShiftLeft'],
  [{ chords: false }, ['ShiftLeft', 'KeyS'], 'ShiftLeft'],
  [{ as: 'stick' }, ['KeyA', 'PadRightStick', 'PadRightStickDown'], 'PadRightStick'],
  [{ as: 'axis' }, ['PadSouth', 'PadLeftStickUp'], 'PadLeftY'],
  [{ as: 'axis' }, ['PadLeftTrigger'], 'PadLeftTrigger'],
  [{ scheme: 'pad' }, ['KeyA', 'PadEast'], 'PadEast'],
  [{ scheme: 'touch' }, ['KeyA', 'SwipeUp'], 'SwipeUp'],
  [{}, ['Escape'], undefined],
  [{ cancelWith: [] }, ['Escape'], 'Escape'],
])('with %j, %j gives %s', async (options, steps, expected) => {
  const { input, source } = game();
  const captured = captureControl(input, options);
  for (const step of steps) source[step.startsWith('-') ? 'release' : 'press'](step.replace('-', ''));
  expect(await captured).toBe(expected);
});

test('an abort or a timeout gives the game its controls back, and leaves no timer', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { input, tap } = game();
  const controller = new AbortController();
  const aborted = captureControl(input, { signal: controller.signal, timeout: 9000 });
  controller.abort();
  expect(await aborted).toBeUndefined();
  expect(await captureControl(input, { signal: controller.signal })).toBeUndefined();
  const late = captureControl(input, { timeout: 5000 });
  vi.advanceTimersByTime(5000);
  expect(await late).toBeUndefined();
  expect(vi.getTimerCount()).toBe(0);
  expect(tap('Space')).toEqual(['jump']);
});

test("one player's capture leaves another's pad alone", async () => {
  const source = [manual({ kind: 'pad' }), manual({ kind: 'pad' })];
  const [first, second] = source.map(({ devices }) => createInput(ACTIONS, { source, devices }));
  const captured = captureControl(first);
  source[1].press('PadSouth');
  source[0].press('PadNorth');
  second.tick();
  expect(second.actions.jump.pressed).toBe(true);
  expect(await captured).toBe('PadNorth');
});
