import { createReader, createWriter } from 'tickwise';
import { expect, test } from 'vitest';
import { actions, TICK_RATE } from '../../examples/lane-dodger/actions.ts';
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
