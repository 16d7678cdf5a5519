// What a loop promises to a Tickable of the game's own, and what an input says to a wrong call.
import {
  button,
  createInput,
  createLoop,
  createReader,
  elapsed,
  isWaiting,
  manual,
  pendingMotion,
  pointer,
  stick,
  WASD,
} from 'tickwise';
import { loadRecording, record, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { rig } from './timeline.js';

const tickable = (fields) => ({ tickRate: 10, paused: false, tick() {}, pause() {}, resume() {}, ...fields });

test("a loop calls stepping around the game's tick, and says whether that threw", () => {
  const calls = [];
  let throws = false;
  const stepping = (...given) => calls.push(given.join());
  const loop = createLoop([tickable({ stepping }), tickable()], { tick: () => throws && expect.fail('Crash') });
  for (const now of [0, 100]) loop.frame(now);
  throws = true;
  expect(() => loop.frame(200)).toThrow('Crash');
  expect(calls).toEqual(['true', 'false,false', 'true', 'false,true']);
});

test('a rate that changes in a tick counts for the rest of the frame', () => {
  const input = tickable();
  let ticks = 0;
  const loop = createLoop(input, { timing: 'exact', tick: () => (input.tickRate = ticks++ < 9 ? 20 : 10) });
  loop.frame(0);
  expect([loop.frame(225), ticks]).toEqual([expect.closeTo(0.5), 3]);
});

test('an input may share a loop with one that runs at a speed, in either order', () => {
  const [plain, fast] = [tickable(), tickable({ tickRate: 20, speed: 2 })];
  for (const inputs of [
    [plain, fast],
    [fast, plain],
  ]) {
    let ticks = 0;
    const loop = createLoop(inputs, { tick: () => ticks++ });
    for (const now of [0, 100]) loop.frame(now);
    expect(ticks).toBe(2);
  }
});

test('a recording that is saved after a step has the checksum of that step', () => {
  const actions = { jump: button(['Space']) };
  const { input } = rig(actions);
  const game = { actions, create: () => ({ n: 0 }), step: (world) => world.n++, checksum: (world) => world.n };
  const world = game.create();
  const recorder = record(input, { checksum: () => world.n });
  const loop = createLoop(input, { tick: () => game.step(world) });
  for (const now of [0, 50]) loop.frame(now);
  const recording = loadRecording(recorder.save());
  const late = { ...game, step: (other) => (other.n += other.n < 2 ? 1 : 5) };
  expect([verify(recording, game).ok, verify(recording, late).ok]).toEqual([true, false]);
});

const saved = () => createReader({ a: button([]) }).save();

test.each([
  ['Bad call: "update" is not for an input with no elapsed()', () => rig({ a: button([]) }).input.update(1)],
  ['Bad ms: "1" is not a number', () => rig({ dt: elapsed() }).input.update('1')],
  ['is not a device, such as source.keyboard', () => rig({ a: button([]) }).input.setDevices(['keyboard'])],
  ['Bad contexts: "play" is not a list', () => rig({ a: button([]) }).input.setContexts('play')],
  ['Bad input: undefined is not from createInput()', () => isWaiting(undefined, 'a')],
  ['Bad action: "a" is not made by motion()', () => pendingMotion(rig({ a: button([]) }).input, 'a')],
  ['Bad input to record: null is not an input or a reader', () => record([null])],
  ['Bad source: null is not from browser(), manual() or createSource()', () => createInput({}, { source: null })],
  ['Bad device.kind: undefined', () => manual({})],
  ['Bad stick bindings: "PadLeftStick" is not a list. Did you mean ["PadLeftStick"]?', () => stick('PadLeftStick')],
  ['Bind buttons as { left: [...], right: [...], up: [...], down: [...] }', () => stick([WASD, 'KeyA'])],
  ['is not used: it takes no bindings and no options', () => pointer(['MouseMove'])],
  ['Bad save: "its layout" is not that of these actions', () => createReader({ b: button([]) }).restore(saved())],
  ['Bad save version: 2 is not one that this release reads', () => createReader({}).restore(Uint8Array.of(2, 0, 0, 0))],
  ['Bad save length: 3 is not right for these actions', () => createReader({}).restore(new Uint8Array(3))],
  ['Bad save: undefined is not a Uint8Array', () => createReader({}).restore()],
  ['Bad snapshot: Uint16Array {…} is not a Uint8Array', () => createReader({}).apply(new Uint16Array(1))],
])('%s', (message, call) => {
  expect(call).toThrow(message);
});

test('readers of an object that the game has edited since have its new actions', () => {
  const actions = { a: button([]) };
  const fingerprints = [() => {}, () => (actions.b = button([])), () => (actions.b = stick([]))].map((edit) => {
    edit();
    expect(createReader(actions).fingerprint).toBe(createReader({ ...actions }).fingerprint);
    return createReader(actions).fingerprint;
  });
  expect(new Set(fingerprints).size).toBe(3);
});
