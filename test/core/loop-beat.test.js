import assert from 'node:assert/strict';
import { createLoop } from 'tickwise';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/replay/check/moves.js';

/** What a browser does to the true time of a frame. */
const CLOCKS = {
  'is rounded to 1 ms': (time) => Math.round(time),
  'jitters by up to 1 ms': (time, random) => time + random() * 2 - 1,
  'is always 1 ms off': (time, random) => time + Math.sign(random() - 0.5),
};

/**
 * Runs a loop on a display, and returns the seconds at which the game left its even beat. On every frame the game
 * must be neither behind the clock nor more than 2.5 ms ahead, and what is drawn must not go back.
 */
function breaks({ display, tickRate, clock, seed, seconds = 20, speed = () => 1, skip }) {
  const random = createRandom(seed);
  const start = 500 + random() * 50;
  const input = { tickRate, tick() {} };
  const beat = `${Math.round(tickRate / display) || 1} in ${Math.round(display / tickRate) || 1}`;
  const broken = [];
  let [ticks, ticksBefore, frameBefore, worth, drawn] = [0, 0, 0, 0, 0];
  let last = clock(start, random);
  const loop = createLoop(input, { tick: () => ticks++ });
  loop.frame(last);

  for (let frame = 1; frame <= display * seconds; frame++) {
    if (skip?.(frame)) continue;
    const now = clock(start + (frame * 1000) / display, random);
    input.tickRate = tickRate * speed(frame);
    worth += ((now - last) * input.tickRate) / 1000;
    last = now;
    const alpha = loop.frame(now);
    const ahead = ticks + alpha - worth;
    assert(alpha >= 0 && alpha < 1 && ticks + alpha >= drawn, `alpha ${alpha} in frame ${frame}`);
    assert(ahead > -1e-6 && ahead < 0.0025 * input.tickRate, `${ahead} ticks ahead in frame ${frame}`);
    drawn = ticks + alpha;
    if (ticks === ticksBefore) continue;
    if (`${ticks - ticksBefore} in ${frame - frameBefore}` !== beat) broken.push(frame / display);
    [ticksBefore, frameBefore] = [ticks, frame];
  }
  return broken;
}

describe.each(Object.entries(CLOCKS))('on a clock that %s', (_, clock) => {
  const runs = (options) => [1, 2, 3, 4, 5].map((seed) => breaks({ ...options, clock, seed }));
  const most = (options) => Math.max(...runs(options).map((broken) => broken.length));

  test.each([
    [60, 60],
    [120, 120],
    [120, 60],
    [180, 60],
    [144, 48],
    [60, 10],
    [60, 120],
    [60, 180],
    [30, 240],
  ])('a %i Hz display keeps a %i Hz game on its beat from the first frame', (display, tickRate) => {
    expect(runs({ display, tickRate }).flat()).toEqual([]);
  });

  // The jitter is half a frame or half a tick here, so the first few frames cannot tell the ratio.
  test.each([
    [240, 240],
    [240, 60],
    [240, 1],
    [360, 60],
    [480, 60],
    [60, 480],
  ])('a %i Hz display keeps a %i Hz game on its beat once it has found it', (display, tickRate) => {
    expect(Math.max(0, ...runs({ display, tickRate }).flat())).toBeLessThan(2.1);
  });

  test.each([
    [59.94, 60, 2],
    [60.05, 60, 1],
    [119.88, 60, 3],
    [120.1, 60, 2],
    [59.94, 120, 3],
  ])('a %d Hz display and a %i Hz game slip only as often as their speeds need', (display, tickRate, slips) => {
    expect(most({ display, tickRate })).toBeLessThanOrEqual(slips);
  });

  test('a dropped frame breaks the beat for a moment only', () => {
    const broken = runs({ display: 120, tickRate: 60, skip: (frame) => frame % 601 === 0 }).flat();
    expect(broken.filter((second) => second % (601 / 120) > 0.25)).toEqual([]);
  });

  test('a rate that varies by a few percent keeps the beat, and all of its time', () => {
    expect(most({ display: 120, tickRate: 60, speed: (frame) => (frame % 2 ? 1.03 : 0.97) })).toBeLessThan(5);
    expect(most({ display: 60, tickRate: 60, speed: () => 1.02 })).toBeLessThanOrEqual(24);
    expect(most({ display: 60, tickRate: 60, speed: () => 0.98 })).toBeLessThanOrEqual(24);
  });
});

test.each([
  [75, 60],
  [144, 60],
  [165, 60],
  [60, 100],
  [60, 1000],
])('a %i Hz display has no whole ratio to a %i Hz game, so what is drawn follows the clock', (display, tickRate) => {
  let ticks = 0;
  const loop = createLoop({ tickRate, tick() {} }, { tick: () => ticks++ });
  for (let frame = 0; frame < 2000; frame++) {
    const alpha = loop.frame((frame * 1000) / display);
    if (frame > 100) expect(ticks + alpha).toBeCloseTo((frame * tickRate) / display, 6);
  }
});

test('a day of frames gains and loses no tick', () => {
  let ticks = 0;
  const loop = createLoop({ tickRate: 60, tick() {} }, { timing: 'exact', tick: () => ticks++ });
  for (let frame = 0; frame <= 86_400 * 7; frame++) loop.frame((frame * 1000) / 7);
  expect(ticks).toBe(86_400 * 60);
});
