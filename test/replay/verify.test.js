import { checkRollback, loadRecording, play, record, verify } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';
import * as game from './game.js';
import { busyInput, playGame } from './support.js';

const recorded = (ticks, options) => loadRecording(playGame(ticks, options).file);

/** The game, with `fault` done to it on one tick. */
function faulty(at, fault = (world) => world.x++) {
  let tick = 0;
  function step(world, actions) {
    game.step(world, actions);
    if (++tick === at) fault(world);
  }
  return { ...game, step };
}

describe('verify', () => {
  test('passes the same game, and counts what it compared', () => {
    expect(verify(recorded(610, { chunkEvery: { ticks: 45 } }), game)).toEqual({ ok: true, ticks: 610, checked: 12 });
  });

  test('names the very tick with a checksum on each', () => {
    const verdict = verify(recorded(600, { checksumEvery: { ticks: 1 } }), faulty(333));
    expect(verdict).toMatchObject({ ok: false, tick: 333, lastGood: 332 });
    expect(verdict.actual).not.toBe(verdict.expected);
  });

  test('otherwise names the two checksums that the fault lies between', () => {
    expect(verify(recorded(600), faulty(333))).toMatchObject({ ok: false, tick: 360, lastGood: 300 });
  });

  test('sees a fault after the last whole second', () => {
    expect(verify(recorded(130), faulty(130))).toMatchObject({ ok: false, tick: 130, lastGood: 120 });
  });

  test('sees a wrong start', () => {
    const verdict = verify(recorded(100), { ...game, create: () => game.create({ seed: 0 }) });
    expect(verdict).toMatchObject({ ok: false, tick: 0, lastGood: undefined });
  });

  test('reports what the game throws, and when', () => {
    const error = new Error('fell through the floor');
    const fall = () => {
      throw error;
    };
    expect(verify(recorded(100), faulty(70, fall))).toEqual({ ok: false, tick: 70, lastGood: 60, error });
  });

  test.each([
    ['a negative integer', (world) => world.luck | (1 << 31)],
    ['a fraction', (world) => (world.x + 0.5) / 1e6],
    ['text', (world) => `${world.x}`],
    ['a map', (world) => new Map([['x', world.x]])],
  ])('takes %s as a checksum', (_, checksum) => {
    const { input, tick } = busyInput(game.actions, 1);
    const world = game.create();
    const recorder = record(input, { checksum: () => checksum(world) });
    for (let i = 0; i < 100; i++) game.step(world, tick() ?? input.actions);
    const recording = loadRecording(recorder.save());
    const nudge = (other) => Object.assign(other, { x: other.x + 0.01, luck: other.luck + 1 });
    expect(verify(recording, { ...game, checksum }).ok).toBe(true);
    expect(verify(recording, { ...faulty(5, nudge), checksum }).ok).toBe(false);
  });

  test('never passes what it could not check', () => {
    expect(() => verify(recorded(10, { checksum: undefined }), game)).toThrow('no checksums to compare');
    expect(() => verify(recorded(10), { ...game, checksum: undefined })).toThrow('Bad simulation.checksum');
    expect(() => verify(recorded(10), { ...game, step: undefined })).toThrow('Bad simulation.step');
  });

  test('tells its progress', () => {
    const parts = [];
    verify(recorded(256), game, { onProgress: (part) => parts.push(part) });
    expect(parts).toEqual([0, 0.25, 0.5, 0.75]);
  });
});

describe('checkRollback', () => {
  const recording = recorded(300, { checksum: undefined, chunkEvery: { ticks: 70 } });

  test('passes a game that consumes presses and cuts charges, with or without a checksum function', () => {
    expect(checkRollback(recording, game, { depth: 3 })).toEqual({ ok: true, ticks: 300, checked: 897 });
    expect(checkRollback(recording, { ...game, checksum: undefined }).ok).toBe(true);
  });

  test('finds state outside the world, on the tick on which it first matters', () => {
    let wasDown = false;
    function step(world, { jump }) {
      world.ticks++;
      if (jump.down && !wasDown && world.ticks > 100) world.firstJump ??= world.ticks;
      wasDown = jump.down;
    }
    const leaky = { actions: game.actions, create: () => ({ ticks: 0 }), step };
    const verdict = checkRollback(recording, leaky, { depth: 1 });
    const player = play(recording, game.actions);
    player.seek(100);
    while (player.actions.jump.down) player.tick();
    while (!player.actions.jump.down) player.tick();
    expect(verdict).toMatchObject({ ok: false, tick: player.position });
  });

  test('finds a field that save() leaves out', () => {
    expect(checkRollback(recording, { ...game, save: (world) => ({ ...world, airborne: 0 }) }).ok).toBe(false);
  });

  test('finds Math.random', () => {
    const step = (world) => Object.assign(world, { x: Math.random() });
    expect(checkRollback(recording, { ...game, step })).toMatchObject({ ok: false, tick: 1 });
  });
});
