import assert from 'node:assert/strict';
import fc from 'fast-check';
import { axis, stick } from 'tickwise';
import { expect, test } from 'vitest';
import { shaped } from './model.js';
import { rig } from './timeline.js';

const thousandths = (min, max) => fc.integer({ min, max }).map((count) => count / 1000);
const shapes = fc.record(
  {
    deadZone: fc.oneof(thousandths(0, 700), fc.constantFrom(0.375, 0.4, 0.5)),
    saturation: thousandths(750, 1000),
    curve: fc.constantFrom(0.5, 1, 2, 3, 10),
    sensitivity: fc.constantFrom(0, 0.01, 0.5, 1, 2),
  },
  { requiredKeys: [] },
);
/** One tilt for each tick. Many lie around the press and release points, where a direction is held or let go. */
const walks = fc.array(fc.oneof(thousandths(-1000, 1000), thousandths(370, 510), fc.constantFrom(-1, 0, 1)), {
  maxLength: 60,
  size: 'max',
});

const WAYS = [
  ['an axis on a stick', (shape) => axis(['PadLeftX'], shape), 'PadLeftX'],
  ['an axis with options on its binding', (shape) => axis([{ control: 'PadLeftX', ...shape }]), 'PadLeftX'],
  ['an axis on a trigger', (shape) => axis(['PadLeftTrigger'], shape), 'PadLeftTrigger'],
  [
    'an axis with a trigger for one direction',
    (shape) => axis([{ positive: ['PadLeftTrigger'] }], shape),
    'PadLeftTrigger',
  ],
  ['a stick', (shape) => stick(['PadLeftStick'], shape), 'PadLeftX'],
];

test.each(WAYS)('%s reads its tilt whatever came before, so less never reads as more', (_, define, control) => {
  const property = fc.property(shapes, walks, (shape, walk) => {
    const { set, tick, steer } = rig({ steer: define(shape) });
    const seen = walk.map((step) => {
      const tilt = control.endsWith('Trigger') ? Math.abs(step) : step;
      set(control, tilt);
      tick();
      const value = steer.value ?? steer.x;
      assert(Math.abs(value - shaped(tilt, shape)) < 1e-4, `${value} at a tilt of ${tilt}`);
      return { tilt, value };
    });
    seen.sort((a, b) => a.tilt - b.tilt || b.value - a.value);
    for (const [index, more] of seen.slice(1).entries()) {
      const less = seen[index];
      assert(less.tilt === more.tilt || less.value <= more.value, `${less.tilt} reads as more than ${more.tilt}`);
    }
  });
  fc.assert(property, { seed: 2026, numRuns: 200 });
});

test('a flick inside one tick is a tap of the axis', () => {
  const { set, tick, steer } = rig({ steer: axis(['PadLeftX']) });
  set('PadLeftX', 0.6);
  set('PadLeftX', 0);
  expect([tick() && steer.value, tick() && steer.value]).toEqual([1, 0]);
});
