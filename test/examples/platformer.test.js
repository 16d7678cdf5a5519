import { expect, test } from 'vitest';
import { actions, FULL_DRAW, TICK_RATE } from '../../examples/platformer/actions.ts';
import * as sim from '../../examples/platformer/sim.ts';
import { headless } from './headless.js';

function start() {
  const run = headless(sim, actions, { tickRate: TICK_RATE });
  run.until(() => run.game.hero.footing);
  return run;
}

function heightOfJump(heldTicks) {
  const { game, source, ticks } = start();
  const ground = game.hero.y;
  let top = ground;
  source.press('Space');
  for (let tick = 0; tick < 100; tick++) {
    if (tick === heldTicks) source.release('Space');
    ticks();
    top = Math.min(top, game.hero.y);
  }
  return ground - top;
}

test('a longer press jumps higher, and a tap inside one tick still hops', () => {
  const [tap, short, full] = [0, 12, 60].map(heightOfJump);
  expect(tap).toBeGreaterThan(0.4);
  expect(short).toBeGreaterThan(tap + 1);
  expect(full).toBeGreaterThan(short + 1);
});

test.each([
  [100, 2],
  [150, 1],
])('with a second press %i ms before landing there are %i jumps', (early, jumps) => {
  const trial = start();
  trial.tap('Space');
  trial.ticks();
  const airTicks = trial.until(() => trial.game.hero.footing);

  const { events, tap, ticks } = start();
  tap('Space');
  ticks(1 + airTicks - (early * TICK_RATE) / 1000);
  tap('Space');
  ticks(200);
  expect(events).toEqual(Array(jumps).fill('jump'));
});

test.each([
  [100, ['dash']],
  [300, []],
])('two taps %i ms apart give %j', (gap, expected) => {
  const { events, tap, ticks } = start();
  tap('ArrowRight');
  ticks((gap * TICK_RATE) / 1000);
  tap('ArrowRight');
  ticks(60);
  expect(events).toEqual(expected);
});

test('of two held directions the newer wins', () => {
  const { game, source, ticks } = start();
  source.press('ArrowRight');
  ticks(30);
  source.press('ArrowLeft');
  ticks(30);
  expect(game.hero.vx).toBeLessThan(0);
  source.release('ArrowLeft');
  ticks(30);
  expect(game.hero.vx).toBeGreaterThan(0);
});

test('the bow fires on release, harder the longer it was drawn', () => {
  const [weak, strong] = [5, FULL_DRAW + 1].map((held) => {
    const { game, source, ticks } = start();
    source.press('KeyX');
    ticks(held);
    expect(game.arrows).toEqual([]);
    source.release('KeyX');
    ticks();
    return game.arrows[0].vx;
  });
  expect(strong).toBeGreaterThan(2 * weak);
});

test('the bow does not fire when focus is lost', () => {
  const { game, events, source, ticks } = start();
  source.press('KeyX');
  ticks(FULL_DRAW + 1);
  expect(game.hero.draw).toBe(1);
  source.cancel();
  ticks(10);
  expect(game.hero.draw).toBe(0);
  expect(events).toEqual([]);
});

test('a fall leads back to the last checkpoint', () => {
  const { game, events, source, until } = start();
  game.hero.x = 29;
  game.hero.y = 8.5;
  source.press('ArrowRight');
  until(() => events.includes('fall'));
  expect(game.hero).toMatchObject(sim.CHECKPOINTS[1]);
});

test('the level can be finished with no fall, and only through the gate', () => {
  const { game, events, source, tap, ticks, until } = start();
  const reach = (x) => until(() => game.hero.x >= x);
  function jump(from, { to = Infinity, dash = false } = {}) {
    source.press('ArrowRight');
    reach(from);
    source.press('Space');
    ticks();
    if (dash) {
      ticks(30);
      source.release('ArrowRight');
      tap('ArrowRight');
      source.press('ArrowRight');
    }
    until(() => game.hero.footing || game.hero.x >= to);
    if (to < Infinity) source.release('ArrowRight');
    until(() => game.hero.footing);
    source.release('Space');
    // Long enough that the next press is no double tap.
    if (to < Infinity) ticks(30);
  }

  jump(6);
  jump(11.4);
  jump(16.6);
  jump(23, { to: 25.6 });
  jump(26.5);
  jump(34.6, { dash: true });
  ticks(400);
  expect(game.hero.x).toBeCloseTo(53 - sim.BODY.x);

  source.release('ArrowRight');
  source.press('ArrowLeft');
  until(() => game.hero.x < 47);
  source.release('ArrowLeft');
  tap('ArrowRight');
  source.press('KeyX');
  ticks(FULL_DRAW);
  source.release('KeyX');
  until(() => events.includes('hit'));

  jump(56.5, { to: 59.4 });
  jump(60.6, { to: 63.4 });
  jump(64.6, { dash: true });
  until(() => game.over);
  expect(events).not.toContain('fall');
});
