import { button, createInput, createSource, manual, stick, WASD } from 'tickwise';
import { createControls, keepBindings, promptFor, watchPrompts } from 'tickwise/bindings';
import { loadRecording, record } from 'tickwise/replay';
import { afterEach, expect, test, vi } from 'vitest';

const ACTIONS = { jump: button(['Space', 'PadSouth']), move: stick([WASD, 'PadLeftStick']), talk: button([]) };

function tap(source, control) {
  source.press(control);
  source.release(control);
}

afterEach(() => vi.useRealTimers());

test('a prompt is data, for the device used last, and a new input knows that device', () => {
  const source = [manual(), manual({ kind: 'pad', name: 'DualSense Wireless Controller' })];
  const first = createInput(ACTIONS, { source });
  expect(promptFor(first, 'jump')).toMatchObject({ control: 'Space', label: 'Space', scheme: 'keyboard' });
  expect(promptFor(first, 'move').controls).toEqual(['KeyW', 'KeyA', 'KeyS', 'KeyD']);
  expect(promptFor(first, { action: 'move', direction: 'up' }, { layout: new Map([['KeyW', 'z']]) }).label).toBe('Z');
  expect(promptFor(first, 'talk')).toMatchObject({ control: undefined, label: 'Not bound' });
  tap(source[0], 'KeyX');
  tap(source[1], 'PadNorth');
  first.dispose();
  const next = createInput(ACTIONS, { source });
  expect(next.lastDevice).toBe(source[1].devices[0]);
  expect(promptFor(next, 'jump')).toMatchObject({ control: 'PadSouth', label: 'Cross', scheme: 'pad' });
  tap(source[0], 'Touch');
  // There is no on-screen button to name.
  expect(promptFor(next, 'jump')).toMatchObject({ control: 'Space', scheme: 'touch' });
  expect(() => promptFor(next, 'jmup')).toThrow(/Did you mean "jump"/);
});

test('it prefers a binding that the device has', () => {
  const [piano, tilt, pad, raw] = ['Piano', 'Tilt', 'Pad', 'Raw'].map((name) => manual({ kind: 'pad', name }));
  const desk = manual();
  const fire = button(['MouseLeft', 'KeyF', 'tilt:shake', 'PadButton2', 'PadSouth', 'midi:60']);
  const controls = createControls({ fire }, { source: [desk, piano, tilt, pad, raw] });
  for (const [source, used, shown] of [
    [piano, 'midi:72', 'midi:60'],
    [tilt, 'tilt:x', 'tilt:shake'],
    [pad, 'PadNorth', 'PadSouth'],
    [raw, 'PadButton7', 'PadButton2'],
    [desk, 'KeyX', 'KeyF'],
    [desk, 'MouseRight', 'MouseLeft'],
    [desk, 'KeyX', 'KeyF'],
  ]) {
    tap(source, used);
    expect(promptFor(controls, 'fire').control).toBe(shown);
  }
});

test('with a hand on the keys and one on the mouse, a prompt stays with what last pressed its action', () => {
  const source = manual();
  const input = createInput({ ...ACTIONS, fire: button(['KeyF', 'MouseLeft']) }, { source });
  const shown = [];
  watchPrompts(input, () => shown.push(promptFor(input, 'fire').control));
  function walkAndLook(times) {
    for (let i = 0; i < times; i++) {
      source.press('KeyW');
      tap(source, 'MouseRight');
      source.release('KeyW');
      tap(source, 'MouseRight');
    }
  }
  walkAndLook(10);
  expect(shown).toEqual(['KeyF']);
  tap(source, 'MouseLeft');
  walkAndLook(10);
  expect(shown).toEqual(['KeyF', 'MouseLeft']);
  // The player has let go of the mouse.
  for (let i = 0; i < 10; i++) tap(source, 'KeyW');
  expect(shown).toEqual(['KeyF', 'MouseLeft', 'KeyF']);
});

test('a watcher hears of a rebind, and of a pad that is used while no tick runs', () => {
  vi.useFakeTimers();
  let poll;
  let held = 0;
  const source = createSource({
    attach(sink) {
      const pad = sink.connect({ kind: 'pad', name: 'Xbox' });
      poll = () => sink.set(pad, 'PadNorth', held);
    },
    poll: () => poll(),
  });
  const controls = createControls(ACTIONS, { source });
  const seen = [];
  const stop = watchPrompts(controls, () => seen.push(promptFor(controls, 'jump').label));
  controls.rebind('jump', ['KeyJ', 'PadSouth']);
  held = 1;
  vi.advanceTimersByTime(1000);
  stop();
  controls.rebind('jump', []);
  expect(seen).toEqual(['J', 'A']);
  expect(vi.getTimerCount()).toBe(0);
});

test('a watcher that throws is reported, and costs neither a save nor a recorded tick', () => {
  vi.useFakeTimers({ toFake: ['queueMicrotask'] });
  const source = manual();
  const input = createInput(ACTIONS, { source });
  const stop = watchPrompts(input, () => {
    throw new Error('No texture');
  });
  const storage = { getItem: () => null, setItem: vi.fn() };
  keepBindings(input, 'key', { storage });
  const recorder = record(input);
  input.rebind('jump', ['KeyJ']);
  tap(source, 'KeyJ');
  input.tick();
  stop();
  expect([storage.setItem.mock.calls.length, loadRecording(recorder.save()).length]).toEqual([1, 1]);
  expect(() => vi.runAllTicks()).toThrow('No texture');
});

test("a name stays text in a glyph's SVG", () => {
  const input = createInput({ odd: button(['a:<b>&']) }, { source: manual() });
  const { svg } = promptFor(input, 'odd').glyph;
  expect(svg).toContain('&#60;b&#62;&#38;');
});
