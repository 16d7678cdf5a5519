import { axis, button, createInput, createLoop, elapsed, manual } from 'tickwise';
import { createControls } from 'tickwise/bindings';
import { createPause, listen } from 'tickwise/dom';
import { createSender } from 'tickwise/net';
import { loadRecording, record, verify } from 'tickwise/replay';
import { expect, onTestFinished, test } from 'vitest';
import { rig } from '../core/timeline.js';

const PLAY = { jump: button(['Space', 'PadSouth'], { buffer: 100 }), walk: axis([{ positive: ['KeyD'] }]) };

function pauseOf(...given) {
  const pause = createPause(...given);
  onTestFinished(pause.dispose);
  return pause;
}

/** A world that a pause in the wrong place would change. */
function recorded(input) {
  const game = {
    actions: input.definitions,
    create: () => ({ sum: 0 }),
    step(world, { jump, walk, dt = { ms: 1 } }) {
      world.sum += jump.pressed * 1000 + jump.cancelled * 77 + (1 + walk.value) * dt.ms;
    },
    checksum: (world) => Math.round(world.sum),
  };
  const world = game.create();
  const recorder = record(input, { checksum: () => game.checksum(world), checksumEvery: { ticks: 1 } });
  function check() {
    const recording = loadRecording(recorder.save());
    return [verify(recording, game).ok, recording.length];
  }
  return { world, check, step: () => game.step(world, input.actions) };
}

test('a loop runs no tick, and a press just after the key that resumes counts', () => {
  const { input, tap } = rig(PLAY);
  const { world, step, check } = recorded(input);
  const loop = createLoop(input, { tick: step, timing: 'exact' });
  const reasons = [];
  pauseOf(input, { onChange: (...given) => reasons.push(given) });
  const script = { 40: ['PadStart', 'Space'], 80: ['Space'], 5000: ['Space', 'Escape', 'Space'] };
  for (const now of [0, 20, 40, 60, 80, 5000, 5020]) {
    for (const control of script[now] ?? []) tap(control, now - 1);
    // A game's own resume, as when its menu closes, does not end this pause.
    if (now === 60) loop.resume();
    loop.frame(now);
  }
  expect([world.sum, check(), input.dropped]).toEqual([1002, [true, 2], 0]);
  expect(reasons).toEqual([
    [true, 'action'],
    [false, 'action'],
  ]);
});

test('update gives no time and no press, and a recording of it replays, even one begun meanwhile', () => {
  const { input, press, tap, jump, walk, dt } = rig({ ...PLAY, dt: elapsed() });
  const games = [recorded(input)];
  const frame = () => input.update(16) && games.map(({ step }) => step());
  const pause = pauseOf(input);
  for (const key of ['Space', 'KeyD']) press(key);
  frame();
  pause.set(true);
  for (let i = 0; i < 3; i++) {
    tap('PadSouth');
    frame();
    expect([dt.ms, jump.pressed, jump.released, jump.consume(), walk.value, input.paused]).toEqual([
      0,
      false,
      false,
      false,
      0,
      true,
    ]);
  }
  games.push(recorded(input));
  pause.set(false);
  frame();
  expect([dt.ms, jump.cancelled, walk.value]).toEqual([16, true, 1]);
  expect(games.map(({ check }) => check())).toEqual([
    [true, 2],
    [true, 1],
  ]);
});

test('its action can be rebound, needs no input, and is never also a jump', () => {
  const source = manual();
  const controls = createControls({ ...PLAY, pause: button(['KeyP']) }, { source });
  const pause = pauseOf(controls, { action: 'pause' });
  controls.rebind('pause', ['PadSouth', 'Shift+KeyO']);
  const tap = (...controls) =>
    [controls.map((name) => source.press(name)), controls.map((name) => source.release(name))] && pause.paused;
  expect([tap('KeyP'), tap('Escape'), tap('KeyO'), tap('ShiftLeft', 'KeyO')]).toEqual([false, false, false, true]);
  const input = controls.input(PLAY);
  expect([input.stopped, tap('PadSouth'), input.tick() && input.actions.jump.pressed]).toEqual([true, false, false]);
  expect(() => createPause(controls, { action: 'walk' })).toThrow('is not a button');
});

test('it holds every player of a list that grows, and leaves a pause of the game alone', () => {
  const source = manual();
  const players = [];
  expect(() => createPause(players)).toThrow(/Add `source`/);
  const pause = pauseOf(players, { source });
  players.push(createInput(PLAY, { source }), createInput(PLAY, { source }));
  players[1].pause();
  source.press('Escape');
  expect(players.map(({ stopped }) => stopped)).toEqual([true, true]);
  pause.dispose();
  expect(players.map(({ stopped, paused }) => stopped || paused)).toEqual([false, true]);
});

test('it ends with its input, so a scene that restarts has one pause', () => {
  const source = manual();
  const controls = createControls(PLAY, { source });
  const [old, next] = [0, 1].map(() => controls.input(PLAY));
  const pauses = [next, old].map((input) => pauseOf(input));
  old.dispose();
  source.press('Escape');
  expect(pauses.map(({ paused }) => paused)).toEqual([true, false]);
});

test('what listen hears is recorded, a second listen is refused, and disposing of the input ends it', async () => {
  const { input, tap } = rig(PLAY);
  const { world, step, check } = recorded(input);
  let jumps = 0;
  listen(input, { jump: () => jumps++ }, { tick: step });
  expect(() => listen(input, {})).toThrow(/one listen/);
  for (let i = 0; i < 3; i++) tap('Space');
  await Promise.resolve();
  expect([jumps, Math.floor(world.sum / 1000), check()[0]]).toEqual([3, 3, true]);
  input.dispose();
  expect(() => listen(rig(PLAY).input, { jmup() {} })).toThrow(/Did you mean "jump"/);
});

test('a press that the pause overtakes is counted', () => {
  const { input, tap } = rig(PLAY);
  pauseOf(input);
  tap('Space');
  tap('Escape');
  tap('Space');
  expect(input.dropped).toBe(1);
});

test('a sender ticks on through a pause, and its input stops again once it plays alone', () => {
  const { input, tap, jump } = rig(PLAY);
  const pause = pauseOf(input);
  const recorder = record(input);
  const sender = createSender(input);
  const ticks = () => loadRecording(recorder.save()).length;
  pause.set(true);
  input.tick();
  tap('Space');
  sender.tick();
  sender.tick();
  expect([ticks(), jump.pressed]).toEqual([2, false]);
  pause.set(false);
  pause.set(true);
  input.tick();
  expect(ticks()).toBe(2);
});
