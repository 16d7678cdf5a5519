import { button, createInput, createLoop, elapsed, manual } from 'tickwise';
import { checkRollback, loadRecording, monkey, play, record, simulate, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/replay/check/moves.ts';
import { worldAtEnd } from './support.js';

const game = {
  actions: { fire: button(['Space'], { repeat: { delay: 100, interval: 30 } }), dt: elapsed() },
  create: () => ({ time: 0, shots: 0 }),
  step(world, { fire, dt }) {
    world.time += dt.ms;
    world.shots += fire.steps;
  },
  checksum: (world) => world,
  save: (world) => world,
};

/** An uneven display: fast frames, slow ones, hitches, and frames that take no time. */
const random = createRandom(4);
const source = manual();
const input = createInput(game.actions, { source });
input.update(700);
const world = game.create();
const recorder = record(input, { checksum: () => world, chunkEvery: { ticks: 37 } });
const times = [0];
for (let frame = 0; frame < 400; frame++) {
  if (random() < 0.1) source.set('Space', +(random() < 0.5));
  input.update([0, 1, 7, 7, 16.6, 33, 200][Math.floor(random() * 7)]);
  game.step(world, input.actions);
  times.push(world.time);
}
const recording = loadRecording(recorder.save());

test('it verifies, rolls back, and knows its duration and its time', () => {
  expect([verify(recording, game).ok, checkRollback(recording, game, { depth: 3 }).ok]).toEqual([true, true]);
  expect(recording.duration).toBeCloseTo(world.time);
  const playback = simulate(recording, game);
  for (const tick of [400, 37, 200, 0]) {
    playback.seek(tick);
    expect(playback.time).toBeCloseTo(times[tick]);
  }
});

test.each([
  [30, 1],
  [144, 1],
  [60, 0.5],
  [60, 4],
])('on a display of %i Hz at speed %f, a loop plays each tick when it is due', (hertz, speed) => {
  const player = play(recording, game.actions);
  player.speed = speed;
  const loop = createLoop(player, { tick() {} });
  for (let now = 0; now * speed < world.time; now += 1000 / hertz) {
    loop.frame(now);
    // A loop may run a tick a few milliseconds early, and a tick of no length takes a tenth of one.
    const due = (early) => times.findLastIndex((time) => time <= Math.max(0, now * speed + early));
    expect(player.position).toBeLessThanOrEqual(due(3 * speed));
    expect(player.position + 1).toBeGreaterThanOrEqual(due(-8));
  }
});

test('after a hand-over, time goes on from the recording', () => {
  const live = createInput(game.actions, { source: manual() });
  live.update(123);
  const player = play(recording, game.actions);
  player.seek(100);
  player.handOver(live);
  live.update(20);
  expect(live.actions.dt.ms).toBe(20);
});

test('the monkey finds a fault that needs a long frame', () => {
  function step(_, { fire, dt }) {
    if (fire.down && dt.ms > 50) throw new Error('through the wall');
  }
  const found = monkey({ ...game, step }, { ticks: 600 });
  expect(() => worldAtEnd(loadRecording(found.file), { ...game, step })).toThrow('through the wall');
});

test.each([30, 240])('at %i frames a second, keepLast and chunkEvery keep real time', (hertz) => {
  const live = createInput(game.actions, { source: manual() });
  const now = game.create();
  let pieces = 0;
  const recent = record(live, { keepLast: 8000, state: () => now, checksum: () => now });
  record(live, { chunkEvery: 2900, onChunk: () => pieces++ });
  while (now.time < 30_000) {
    live.update(1000 / hertz);
    game.step(now, live.actions);
  }
  const kept = loadRecording(recent.save());
  // The first piece is the header.
  expect([verify(kept, game).ok, pieces]).toEqual([true, 11]);
  expect(kept.duration).toBeGreaterThanOrEqual(8000);
  expect(kept.duration).toBeLessThan(20_000);
});
