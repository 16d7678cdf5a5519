import { combos, configure, createInput, createLoop, gesture, manual, stick, WASD } from 'tickwise';
import { checkRollback, judge, loadRecording, play, record, simulate, verify } from 'tickwise/replay';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { thrownBy } from '../support/thrown.js';
import * as game from './game.js';
import { busyInput, drive, worldAtEnd } from './support.js';

// A recorder sees the inputs tick, and never the game's step. These are the ways in which the two can part.

function start(options = {}) {
  const { input, stir } = busyInput(game.actions, 3);
  const world = game.create({ seed: 3 });
  const errors = [];
  const onError = (error) => errors.push(error);
  const recorder = record(input, { data: { seed: 3 }, checksum: () => world, onError, ...options });
  return { input, stir, world, errors, recorder, step: () => game.step(world, input.actions) };
}

const check = (file, simulation = game) => verify(loadRecording(file), simulation);

function failure() {
  throw new Error('full');
}

describe.each(['a loop', 'hand'])('ticked by %s', (driver) => {
  const run = (session, ticks, onTick = session.step) => drive(driver, session, ticks, onTick);

  test('an onChunk that throws costs no step, and gets the piece again', () => {
    const pieces = [];
    let calls = 0;
    function onChunk(piece) {
      if (++calls % 3) pieces.push(piece);
      else failure(piece.fill(0));
    }
    const session = start({ onChunk, chunkEvery: { ticks: 10 } });
    expect(run(session, 100)).toEqual([]);
    session.recorder.stop();
    session.recorder.flush();
    expect(session.errors.map(String)).toEqual(Array(Math.floor(calls / 3)).fill('Error: full'));
    expect(new Uint8Array(Buffer.concat(pieces))).toEqual(session.recorder.save());
    expect(check(Buffer.concat(pieces))).toMatchObject({ ok: true, ticks: 100 });
  });

  test('pieces arrive in order through an onChunk that is slow, and that rejects at times', async () => {
    const pieces = [];
    let calls = 0;
    async function onChunk(piece) {
      const call = ++calls;
      for (let turn = 0; turn < 20 - 3 * call; turn++) await 0;
      if ([2, 3].includes(call)) failure();
      pieces.push(piece);
    }
    const session = start({ onChunk, chunkEvery: { ticks: 10 } });
    run(session, 35);
    await session.recorder.stop();
    expect([pieces.length, session.errors.length]).toEqual([1, 1]);
    await session.recorder.flush();
    await session.recorder.flush();
    expect(session.errors.map(String)).toEqual(Array(2).fill('Error: full'));
    expect(new Uint8Array(Buffer.concat(pieces))).toEqual(session.recorder.save());
  });

  test('a regression in a last step that had changed nothing is found', () => {
    const session = start();
    run(session, 100, (tick) => tick < 100 && session.step());
    expect(check(session.recorder.save())).toMatchObject({ ok: false, tick: 100, lastGood: 60 });
  });

  test("an uncaught error of the step needs no call, and another of the page's hides nothing", () => {
    const page = new EventTarget();
    for (const name of ['addEventListener', 'removeEventListener']) vi.stubGlobal(name, page[name].bind(page));
    onTestFinished(() => vi.unstubAllGlobals());
    const session = start();
    const files = [];
    run(session, 200, (tick) => {
      if (tick === 20 || tick === 130) page.dispatchEvent(new Event('error'));
      if (tick === 131) files.push(session.recorder.save());
      if (tick === 130) failure();
      session.step();
    });
    expect(check(session.recorder.save())).toEqual({ ok: true, ticks: 200, checked: 3, threwAt: 130 });
    expect(check(files[0])).toMatchObject({ ok: true, threwAt: 130 });
  });

  test.each(['save', 'stop'])('%s() inside onChunk gives a file with no false checksum', (call) => {
    const files = [];
    function onChunk() {
      if (session.recorder.length < 25) return;
      session.recorder[call]();
      files.push(session.recorder.save());
    }
    const session = start({ onChunk, chunkEvery: { ticks: 25 } });
    run(session, 30);
    expect(check(files.at(-1))).toEqual({ ok: true, ticks: 25, checked: 1 });
  });

  test('a crash report throws in the broken game, and verifies in the fixed one', () => {
    const session = start({ keepLast: 1000, state: () => session.world });
    const { world, recorder } = session;
    const thrown = run(session, 200, (tick) => {
      world.x += tick === 200 ? 1000 : 0;
      if (tick === 200) failure();
      session.step();
    });
    const report = recorder.save();
    expect(thrown).toHaveLength(1);
    expect(check(report)).toMatchObject({ ok: true, ticks: recorder.length });
    const broken = { ...game, step: (now, actions) => (now.luck === world.luck ? failure() : game.step(now, actions)) };
    expect(check(report, broken)).toMatchObject({ ok: false, tick: recorder.length, error: new Error('full') });
  });

  test('a game that goes on after its step threw is checked up to there', () => {
    const session = start();
    run(session, 300, (tick) => {
      if (tick !== 130) return session.step();
      if (driver === 'hand') session.recorder.stepThrew();
      failure();
    });
    expect(check(session.recorder.save())).toEqual({ ok: true, ticks: 300, checked: 3, threwAt: 130 });
  });

  const toggle = (input, tick) =>
    ({ 100: input.pause, 130: input.resume, 200: input.pause, 205: input.resume })[tick]?.();
  const pauses = {
    'before the step, which it skips'({ input, step }, tick) {
      toggle(input, tick);
      if (!input.paused) step();
    },
    'after the step, which it skips'({ input, step }, tick) {
      if (!input.paused) step();
      toggle(input, tick);
    },
    'and steps on'({ input, step }, tick) {
      toggle(input, tick);
      step();
    },
  };
  const checksums = { 'the whole world': (world) => world, 'a part that seldom changes': (world) => world.jumps };
  describe.each(Object.keys(checksums))('with a checksum of %s', (name) => {
    test.each(Object.keys(pauses))('a game that pauses its input %s replays', (way) => {
      // Only a checksum of the whole world can show the rule.
      const skipsPausedTicks = name === 'the whole world' ? undefined : way !== 'and steps on';
      const simulation = { ...game, checksum: checksums[name], save: (world) => world, skipsPausedTicks };
      const session = start({ checksum: () => checksums[name](session.world) });
      run(session, 300, (tick) => pauses[way](session, tick));
      const recording = loadRecording(session.recorder.save());
      expect(verify(recording, simulation)).toMatchObject({ ok: true, ticks: 300 });
      expect(checkRollback(recording, simulation, { depth: 2 }).ok).toBe(true);
      expect(simulation.checksum(worldAtEnd(recording, simulation))).toEqual(simulation.checksum(session.world));
    });
  });

  describe.each([
    ['no checksum', undefined],
    ['a checksum that shows nothing', () => 0],
  ])('with %s', (_, checksum) => {
    test.each([true, false])('every tool follows skipsPausedTicks: %s, and none guesses', (skipsPausedTicks) => {
      const session = start({ checksum });
      run(session, 300, (tick) => {
        if (!skipsPausedTicks || !session.input.paused) session.step();
        toggle(session.input, tick);
      });
      const file = session.recorder.save();
      const rules = { data: { seed: 3 }, tickRate: 60, maxTicks: 300 };
      const stated = { ...game, checksum, skipsPausedTicks };
      expect(worldAtEnd(loadRecording(file), stated)).toEqual(session.world);
      expect(judge(file, stated, rules).world).toEqual(session.world);
      expect(checkRollback(loadRecording(file), stated, { depth: 1 }).ok).toBe(true);

      const line = 'export const skipsPausedTicks = true';
      expect(judge(file, { ...game, checksum }, rules).reason).toContain(line);
      for (const tool of [simulate, checkRollback]) {
        expect(() => tool(loadRecording(file), { ...game, checksum })).toThrow(line);
      }
    });
  });

  test('a viewer can skip the pauses, and seek into and out of them', () => {
    const session = start();
    const worlds = [{ ...session.world }];
    run(session, 300, (tick) => {
      pauses['after the step, which it skips'](session, tick);
      worlds.push({ ...session.world });
    });
    const playback = simulate(loadRecording(session.recorder.save()), { ...game, save: (world) => world });
    playback.skipPauses = true;
    let shown = 0;
    while (playback.tick()) shown++;
    expect([shown, playback.world]).toEqual([265, session.world]);
    for (const tick of [115, 100, 131, 130, 203, 99]) {
      playback.seek(tick);
      expect([playback.world, playback.inPause]).toEqual([worlds[tick], [115, 130, 203].includes(tick)]);
    }
  });

  test('a world that changes in a pause, outside its step, is named with the pause', () => {
    const session = start();
    run(session, 180, (tick) => {
      pauses['after the step, which it skips'](session, tick);
      if (session.input.paused && tick > 100) session.world.x++;
    });
    expect(check(session.recorder.save())).toMatchObject({
      ok: false,
      message: expect.stringMatching(/paused from tick 10[01] to 130/),
    });
  });

  test.each(['before', 'after'])('configure %s the step replays as it was live', (when) => {
    const actions = {
      bow: gesture(['Space'], { hold: 900, repeat: { delay: 200, interval: 50 } }),
      move: stick([WASD]),
      special: combos({ dive: ['down', 'bow'] }, { directions: 'move' }),
    };
    function step(seen, { bow, move, special }) {
      bow.cutCharge(50);
      seen.push([bow.holdProgress, bow.steps, move.x, special.match()]);
    }
    const session = busyInput(actions, 5);
    const { input } = session;
    const recorder = record(input);
    const seen = [];
    run(session, 600, (tick) => {
      if (when === 'after') step(seen, input.actions);
      configure(input, 'bow', { hold: 100 + (tick % 7) * 100, repeat: { delay: (tick % 5) * 40, interval: 30 } });
      configure(input, 'move', { opposing: tick % 2 ? 'neutral' : 'first' });
      configure(input, 'special', { window: tick % 3 ? 500 : 0 });
      if (when === 'before') step(seen, input.actions);
    });
    expect(worldAtEnd(loadRecording(recorder.save()), { actions, create: () => [], step })).toEqual(seen);
  });
});

test("a file saved inside a loop's tick, before the step, verifies and is scored as the player saw it", () => {
  const session = start();
  const files = [];
  drive('a loop', session, 100, (tick) => (tick < 100 ? session.step() : files.push(session.recorder.save())));
  const [file] = files;
  expect(check(file).ok).toBe(true);
  expect(judge(file, game, { data: { seed: 3 }, tickRate: 60, maxTicks: 100 }).world).toEqual(session.world);
});

test("loop.pause() in place of a tick's step replays", () => {
  const session = start();
  let ticks = 0;
  const loop = createLoop(session.input, { tick: () => (++ticks === 40 ? loop.pause() : session.step()) });
  for (let frame = 0; frame < 150; frame++) {
    if (frame === 70) loop.resume();
    session.stir();
    loop.frame((frame * 1000) / 60);
  }
  expect(worldAtEnd(loadRecording(session.recorder.save()), game)).toEqual(session.world);
});

test('a viewer skips a pause that is part of the world', () => {
  const session = start();
  drive('hand', session, 50, session.step);
  const simulation = { actions: game.actions, create: () => ({ tick: 0 }), step: (world) => world.tick++ };
  const recording = loadRecording(session.recorder.save());
  const playback = simulate(recording, { ...simulation, paused: ({ tick }) => tick > 2 && tick < 49 });
  playback.skipPauses = true;
  const shown = [];
  while (playback.tick()) shown.push(playback.world.tick);
  expect(shown).toEqual([1, 2, 49, 50]);
});

test('keepLast forgets a pause and a crash with their ticks', () => {
  const session = start({ keepLast: 2000, state: () => session.world });
  const { input, recorder } = session;
  drive('a loop', session, 700, (tick) => {
    if (tick % 90 === 50) input.pause();
    if (tick % 90 === 75) input.resume();
    if (tick === 100) failure();
    if (!input.paused) session.step();
  });
  const recording = loadRecording(recorder.save());
  expect(verify(recording, game)).toEqual({ ok: true, ticks: recorder.length, checked: expect.any(Number) });
  expect(worldAtEnd(recording, game)).toEqual(session.world);
});

test("with no onError, a callback's error goes to the console", () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const source = manual();
  const input = createInput(game.actions, { source });
  const recorder = record(input, { onChunk: failure });
  source.press('Space');
  input.tick();
  expect([input.actions.jump.pressed, logged.mock.calls]).toEqual([true, [[new Error('full')]]]);
  expect(play(loadRecording(recorder.save()), game.actions).length).toBe(1);
});

describe('a state that would not come back', () => {
  class Inventory extends Map {}
  class Path extends Array {}
  class Flags extends Set {}
  class Board extends Uint8Array {}
  test.each([
    [undefined, 'Bad state: the function returned nothing'],
    [{ bag: new Inventory() }, 'Bad state.bag: a Inventory cannot be stored'],
    [{ path: new Path() }, 'Bad state.path: a Path'],
    [[new Flags()], 'Bad state[0]: a Flags'],
    [new Map([[1, new Board(1)]]), 'a Board'],
    [{ row: Object.assign([1], { full: true }) }, 'Bad state.row.full: a field on this Array'],
    [Promise.resolve({}), 'a Promise'],
  ])('is refused with its cause (%#)', (state, message) => {
    const session = start({ state: () => state });
    expect(drive('a loop', session, 3, session.step)).toEqual([]);
    expect(session.errors.map(String)).toEqual([expect.stringContaining(message)]);
    expect([session.recorder.stopped, thrownBy(session.recorder.save)]).toEqual([true, session.errors[0]]);
  });

  test('can still be summed up', () => {
    const session = start({ checksum: () => Path.of(1) });
    expect(check(session.recorder.save(), { ...game, checksum: () => [1] }).ok).toBe(true);
  });

  test("is refused from a simulation's save too", () => {
    const session = start();
    const playback = simulate(loadRecording(session.recorder.save()), { ...game, save() {} });
    expect(playback.tick).toThrow('Bad simulation.save: the function returned nothing');
  });
});
