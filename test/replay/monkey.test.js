import assert from 'node:assert';
import { axis, button } from 'tickwise';
import { loadRecording, monkey, play, simulate, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import * as game from './game.js';
import { everyKind } from './support.js';

/** A corridor with a planted fault: a dash in mid-air forgets to stop at the wall. */
const corridor = (fixed) => ({
  actions: { run: axis([]), jump: button([]), dash: button([]), wave: button([]) },
  create: () => ({ x: 0, airborne: 0 }),
  step(world, { run, jump, dash }) {
    world.airborne = jump.pressed && !world.airborne ? 6 : Math.max(0, world.airborne - 1);
    world.x = Math.min(20, Math.max(0, world.x + Math.sign(run.value)));
    if (dash.pressed) world.x = world.airborne && !fixed ? world.x + 2 : Math.min(20, world.x + 2);
    assert(world.x <= 20, `The hero is inside the wall, at ${world.x}`);
  },
});

test.each([1, 1000, 2000, 3000])('from seed %i it finds the planted fault and shrinks it', (seed) => {
  const found = monkey(corridor(false), { seed });
  expect(found.error.message).toMatch('inside the wall');

  const recording = loadRecording(found.file);
  expect(recording.length).toBe(found.ticks);
  // Running takes 19 ticks to come within a dash of the wall.
  expect(found.ticks).toBeLessThanOrEqual(Math.min(20, found.originalTicks));
  const player = play(recording, recording.definitions);
  const presses = { jump: 0, wave: 0 };
  while (player.tick()) for (const name in presses) presses[name] += player.actions[name].pressed;
  expect(presses).toEqual({ jump: 1, wave: 0 });

  expect(verify(recording, corridor(false))).toMatchObject({ ok: false, tick: found.ticks, error: found.error });
  expect(() => simulate(recording, corridor(true)).seek(Infinity)).not.toThrow();
});

test('its seed gives the same finding at once', () => {
  const found = monkey(corridor(false), { seed: 50 });
  expect(monkey(corridor(false), { seed: found.seed, runs: 1 })).toEqual(found);
});

test('it finds nothing in a sound game, or without the action that is needed', () => {
  expect(monkey(corridor(true), { runs: 10 })).toBeUndefined();
  expect(monkey(corridor(false), { runs: 10, only: ['run', 'dash'] })).toBeUndefined();
});

test('shrinking does not slide into another fault', () => {
  function step(world, { jump }) {
    world.jumps += jump.pressed;
    if (++world.ticks === 50) assert(world.jumps >= 2, 'too few jumps');
    assert(world.ticks < 60, 'time is up');
  }
  const twoFaults = { actions: game.actions, create: () => ({ ticks: 0, jumps: 0 }), step };
  const findings = Array.from({ length: 12 }, (_, seed) => monkey(twoFaults, { seed }));
  expect(new Set(findings.map(({ error, ticks }) => `${error.message} after ${ticks}`))).toEqual(
    new Set(['too few jumps after 50', 'time is up after 60']),
  );
});

test.each([
  ['a cancel', ({ bow }) => bow.cancelled],
  ['a tap inside one tick', ({ jump }) => jump.pressed && jump.released && !jump.down],
  ['a long hold', ({ bow }) => bow.downTicks > 200],
  ['a corner', ({ aim }) => aim.x === 1 && aim.y === 1],
  ['a flick', ({ look }) => look.x < -100],
  ['a combo', ({ special }) => special.match()],
])('it comes upon %s', (_, happens) => {
  const found = monkey(
    { actions: everyKind, create() {}, step: (_, actions) => assert(!happens(actions)) },
    { ticks: 600 },
  );
  expect(found.ticks).toBeLessThanOrEqual(201);
});

test('it plays several players, writes bytes when asked, and stores the data', () => {
  const step = (_, first, second) => assert(!(first.jump.down && second.angle.data[0] > 200));
  const duel = { actions: everyKind, create() {}, step };
  expect(monkey(duel, { players: 2, runs: 3 })).toBeUndefined();
  const found = monkey(duel, { players: 2, only: ['jump', 'angle'], tickRate: 30, data: (seed) => ({ level: seed }) });
  expect(loadRecording(found.file)).toMatchObject({ players: 2, tickRate: 30, data: { level: found.seed } });
});

test('it says so when a game fails only once', () => {
  let steps = 0;
  expect(() => monkey({ ...game, step: () => assert(++steps !== 20) })).toThrow('not deterministic');
});

test('it refuses an unknown action', () => {
  expect(() => monkey(game, { only: ['jmup'] })).toThrow('Did you mean "jump"?');
});
