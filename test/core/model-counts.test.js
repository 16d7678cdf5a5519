// Presses in against presses out, for every kind of action and every direction, however they fall among the ticks.
import fc from 'fast-check';
import { ARROWS, axis, button, createLoop, cursor, direction, drag, gesture, stick, timed } from 'tickwise';
import { expect, test } from 'vitest';
import { rig } from './timeline.js';

const WAYS = ['Left', 'Right', 'Up', 'Down'];
const BOTH = [ARROWS, 'PadLeftStick'];
const waysOf = (x, y = 0) => [x < 0 && 'Left', x > 0 && 'Right', y < 0 && 'Up', y > 0 && 'Down'].filter(Boolean);
const asButton = (kind) => [kind(['ArrowLeft', 'PadLeftStickLeft']), ['Left'], ({ pressed }) => waysOf(-pressed)];

function moved() {
  let last = { x: 0.5, y: 0.5 };
  return ({ x, y }) => {
    const ways = waysOf(x - last.x, y - last.y);
    last = { x, y };
    return ways;
  };
}

/** Each gives a definition, the directions that it has, and what reads the presses of a tick. */
const KINDS = {
  button: () => asButton(button),
  gesture: () => asButton(gesture),
  drag: () => asButton(drag),
  timed: () => asButton(timed),
  axis: () => [
    axis([{ negative: ['ArrowLeft'], positive: ['ArrowRight'] }, 'PadLeftX'], { repeat: { delay: 200, interval: 50 } }),
    ['Left', 'Right'],
    ({ steps }) => waysOf(steps),
  ],
  stick: () => [stick(BOTH), WAYS, ({ x, y }) => waysOf(x, y)],
  cursor: () => [cursor(BOTH, { speed: 0.2 }), WAYS, moved()],
  direction: () => [direction(BOTH), WAYS, ({ x, y }) => waysOf(x, y)],
};

/** Bursts of taps, each with the time until the next frame. */
const tap = fc.tuple(fc.constantFrom('Arrow', 'PadLeftStick'), fc.constantFrom(...WAYS));
const bursts = fc.array(fc.tuple(fc.array(tap, { maxLength: 5 }), fc.integer({ min: 1, max: 700 })), { maxLength: 10 });

test.each(Object.keys(KINDS))('a %s shows each tap of a key and each flick of a stick once, in order', (kind) => {
  const property = fc.property(bursts, fc.constantFrom('eager', 'exact'), (script, timing) => {
    const [it, ways, read] = KINDS[kind]();
    const game = rig({ it });
    const [made, shown] = [[], []];
    const loop = createLoop(game.input, { timing, tick: () => shown.push(...read(game.it)) });
    let now = 20;
    for (const time of [0, now]) loop.frame(time);
    for (const [taps, gap] of [...script, ...Array(20).fill([[], 250])]) {
      for (const [index, [device, way]] of taps.entries()) {
        game.tap(device + way, now + (index * gap) / 5);
        if (ways.includes(way)) made.push(way);
      }
      now += gap;
      loop.frame(now);
    }
    // Across and along are apart, except in a direction.
    for (const part of kind === 'direction' ? [/./] : [/Left|Right/, /Up|Down/]) {
      expect(shown.filter((way) => part.test(way))).toEqual(made.filter((way) => part.test(way)));
    }
    expect(game.input.dropped).toBe(0);
  });
  fc.assert(property, { seed: 2026, numRuns: 150 });
});
