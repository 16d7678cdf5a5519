import { readFileSync } from 'node:fs';
import { createReader, createWriter } from 'tickwise';
import { record } from 'tickwise/replay';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { actions, TICK_RATE } from '../../examples/lane-dodger/actions.ts';
import { keepIfBest, loadBestRun } from '../../examples/lane-dodger/ghost.ts';
import * as sim from '../../examples/lane-dodger/sim.ts';
import { headless } from './headless.js';
import { steering } from './lane-dodger-bot.js';

const start = () => headless(sim, actions, { tickRate: TICK_RATE, contexts: ['road'] });

/** A bot needs no bindings: it writes snapshots, and the game reads them as it would a player's. */
function drive(seed, seconds) {
  const writer = createWriter(actions);
  const reader = createReader(actions, { tickRate: TICK_RATE });
  const game = sim.create({ seed });
  for (let tick = 0; tick < seconds * TICK_RATE; tick++) {
    // Ten decisions a second, which a quick player can match.
    const direction = tick % 12 ? 0 : steering(game);
    reader.apply(writer.write({ left: direction < 0 && 'tap', right: direction > 0 && 'tap' }));
    sim.step(game, reader.actions);
  }
  return game;
}

test('a held key moves exactly one lane', () => {
  const { game, source, tap, ticks } = start();
  tap('KeyA');
  ticks();
  source.press('ArrowRight');
  ticks(100);
  expect(game).toMatchObject({ lane: 0, x: 0 });
});

test('taps inside one tick all count, in their order', () => {
  const { game, tap, ticks } = start();
  tap('ArrowRight', 'ArrowRight', 'ArrowLeft', 'ArrowLeft');
  const lanes = Array.from({ length: 5 }, () => {
    ticks();
    return game.lane;
  });
  expect(lanes).toEqual([1, 1, 0, -1, -1]);
});

test.each(['Touch', 'MouseLeft'])('%s steers toward the half that it lands on', (control) => {
  const { game, source, tap, ticks } = start();
  for (const [x, lane] of [
    [0.49, -1],
    [0.51, 0],
    [0.99, 1],
  ]) {
    source.point(x, 0.5);
    tap(control);
    ticks();
    expect(game.lane).toBe(lane);
  }
});

test('a car that nobody steers crashes, and then stays as it is', () => {
  const { game, events, tap, ticks, until } = start();
  until(() => game.over);
  const { tick, score, lane } = game;
  tap('ArrowLeft');
  ticks(50);
  expect(game).toMatchObject({ tick, score, lane });
  expect(events.filter((event) => event === 'crash')).toHaveLength(1);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('a bot survives road %i well into top speed', (seed) => {
  const game = drive(seed, 150);
  expect(game.over).toBe(false);
  expect(game.coins).toBeGreaterThan(10);
  expect(game.things.length).toBeLessThan(15);
});

test('the seed alone decides the road', () => {
  expect(drive(1, 10)).toEqual(drive(1, 10));
  expect(drive(1, 10).things).not.toEqual(drive(2, 10).things);
});

describe('the best run', () => {
  const stored = new Map();
  const storage = { getItem: (key) => stored.get(key) ?? null, setItem: (key, text) => stored.set(key, text) };
  beforeEach(() => {
    stored.clear();
    vi.stubGlobal('localStorage', storage);
  });
  afterEach(() => vi.unstubAllGlobals());

  /** The file of a run that is given up after so many ticks. */
  function runOf(seed, ticks) {
    const { input } = start();
    const game = sim.create({ seed });
    const recorder = record(input, { data: { seed }, checksum: () => game });
    while (game.tick < ticks) {
      input.tick();
      sim.step(game, input.actions);
    }
    return recorder.save();
  }

  test('outlasts a worse run in a tab that knew nothing of it, and a run on another road', () => {
    const { score } = keepIfBest(runOf(3, 150), sim);
    expect(keepIfBest(runOf(3, 50), sim).score).toBe(score);
    const elsewhere = keepIfBest(runOf(4, 50), sim);
    expect(elsewhere.score).toBeLessThan(score);
    expect([3, 4, 5].map((seed) => loadBestRun(sim, seed)?.score)).toEqual([score, elsewhere.score, undefined]);

    keepIfBest(runOf(3, 200), sim);
    expect(loadBestRun(sim, 3).ghost().length).toBe(200);
  });

  test('is found where 0.1.0 kept it, and still verifies', () => {
    const file = readFileSync(new URL('fixtures/lane-dodger-0.1.0.tickwise', import.meta.url));
    stored.set('lane-dodger-best', JSON.stringify([...file]));
    keepIfBest(runOf(3, 50), sim);
    keepIfBest(runOf(4, 50), sim);
    expect(loadBestRun(sim, 3).score).toBe(247);
  });

  test('lasts as long as the page when there is no storage', () => {
    vi.stubGlobal('localStorage', undefined);
    const best = keepIfBest(runOf(3, 150), sim);
    expect(keepIfBest(runOf(3, 50), sim, best)).toBe(best);
  });
});
