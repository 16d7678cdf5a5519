import { configure, gesture } from 'tickwise';
import { loadRecording, record, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/replay/check/moves.ts';
import { takeApart } from './format.js';
import * as base from './game.js';
import { busyInput, drive } from './support.js';

const game = {
  ...base,
  actions: { ...base.actions, bow: gesture(['KeyB'], { hold: 200 }) },
  step(world, ...players) {
    base.step(world, ...players);
    for (const { bow } of players) world.x += bow.holdProgress;
  },
};

class Mischief extends Error {}

/** One game, in which anything may be called before a step, after it, between ticks, and from any callback. */
function playSeed(seed, counts) {
  const random = createRandom(seed);
  const chance = (part) => random() < part;
  const choose = (items) => items[Math.floor(random() * items.length)];
  const driver = choose(['a loop', 'hand']);
  const stepsInPause = chance(0.3);
  const seats = Array.from({ length: choose([1, 1, 2]) }, (_, seat) => busyInput(game.actions, seed * 2 + seat));
  const inputs = seats.map(({ input }) => input);
  const world = game.create({ seed });
  const recorders = [];
  const streams = new Map();
  const files = [];
  let depth = 0;
  let calm = false;

  function save(recorder) {
    try {
      files.push(recorder.save());
    } catch (error) {
      if (!(error instanceof Mischief)) expect(error.message).toMatch('nothing to save until');
      counts.refused++;
    }
  }

  const callback = (result) => (given) => {
    if (driver !== 'hand') meddle(0.3);
    if (!calm && chance(given ? 0.3 : 0.004)) throw new Mischief();
    return result(given);
  };

  function addRecorder() {
    const pieces = [];
    const keeping = chance(0.4) ? { keepLast: { ticks: 12 } } : { onChunk: callback((piece) => pieces.push(piece)) };
    const recorder = record(inputs, {
      state: callback(() => world),
      checksum: callback(() => world),
      checksumEvery: { ticks: choose([1, 4, 30]) },
      chunkEvery: { ticks: choose([1, 7, 100]) },
      onError(error) {
        expect(error).toBeInstanceOf(Mischief);
        if (driver !== 'hand') meddle(0.3);
      },
      ...keeping,
    });
    recorders.push(recorder);
    if (keeping.onChunk) streams.set(recorder, pieces);
  }

  const setPaused = (paused) => inputs.map((input) => (paused ? input.pause() : input.resume()));
  const deeds = [
    () => save(choose(recorders)),
    () => choose(recorders).flush(),
    () => chance(0.1) && choose(recorders).stop(),
    () => recorders.length < 4 && addRecorder(),
    () => setPaused(chance(0.4)),
    () => configure(choose(inputs), 'bow', { hold: choose([50, 200, 900]) }),
    () => configure(choose(inputs), 'jump', { buffer: choose([0, 100, undefined]) }),
    () => configure(choose(inputs), 'shift', { repeat: choose([false, { delay: 30, interval: 10 }]) }),
  ];
  function meddle(often) {
    depth++;
    while (!calm && depth < 3 && chance(often)) choose(deeds)();
    depth--;
  }

  addRecorder();
  const session = { input: inputs, stir: () => [meddle(0.1), seats.map((seat) => seat.stir())] };
  let steps = 0;
  const thrown = drive(driver, session, 80, () => {
    steps++;
    // With no loop, a recorder takes it that the step is over when the game calls it.
    if (driver !== 'hand') meddle(0.1);
    if (chance(0.002)) {
      world.x += 1000;
      if (driver === 'hand') for (const recorder of recorders) recorder.stepThrew();
      throw new Mischief('in the step');
    }
    if (stepsInPause || !inputs[0].paused) game.step(world, ...inputs.map(({ actions }) => actions));
    meddle(0.1);
  });
  expect([steps, thrown.filter(({ message }) => message !== 'in the step')]).toEqual([80, []]);

  calm = true;
  for (const recorder of recorders) {
    recorder.stop();
    const before = files.length;
    save(recorder);
    const pieces = streams.get(recorder);
    if (pieces && files.length > before) expect(Buffer.concat(pieces).equals(files.at(-1))).toBe(true);
  }
  return files;
}

const SEEDS = Number(process.env.REPLAY_SEEDS ?? 120);

test('whatever is called at any moment, each file verifies or is refused with its cause', () => {
  const counts = { verified: 0, refused: 0, marked: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    for (const file of playSeed(seed, counts)) {
      const recording = loadRecording(file);
      // With no tick and no last checksum there is nothing to compare.
      if (!recording.length) continue;
      const verdict = verify(recording, game);
      if (!verdict.ok) expect.fail(`Seed ${seed}, ${recording.length} ticks: ${JSON.stringify(verdict)}`);
      counts.verified++;
      counts.marked += takeApart(file).some(({ type }) => type === 'M');
    }
  }
  expect(counts.verified).toBeGreaterThan(SEEDS * 5);
  expect(counts.marked).toBeGreaterThan(SEEDS);
  expect(counts.refused).toBeGreaterThan(0);
}, 600_000);
