import type { Reading } from './control.js';

/** More presses than this from one event could only be dropped. */
const MOST_NOTCHES = 256;
/** After this long at rest, in milliseconds, a part of a notch no longer counts toward the next press. */
const REST = 500;

/** The buttons of the wheel: back and forth along x, then along y. */
export const WHEEL_BUTTONS = [
  ['WheelLeft', 'WheelRight'],
  ['WheelUp', 'WheelDown'],
];

/**
 * A trackpad sends a stream of small deltas, so presses come from their sum and not from the events. Returns what
 * takes a turn of the wheel, and gives the whole notches that it completes along x (0) or y (1), with their sign.
 */
export function countNotches(): (turn: Reading, axis: number) => number {
  // For each axis the part of a notch left over, and then the time of the last turn.
  const kept = Float64Array.of(0, 0, -Infinity);
  return (turn, axis) => {
    if (turn.time - kept[2] > REST) kept.fill(0);
    kept[2] = turn.time;
    const delta = axis ? turn.dy : turn.dx;
    if (!delta) return 0;
    const sign = Math.sign(delta);
    const sum = Math.abs(delta) + Math.max(0, kept[axis] * sign);
    // Ten steps of 0.1 add up to a hair under 1.
    const notches = Math.floor(sum + 1e-6);
    kept[axis] = (sum - notches) * sign;
    return (Math.min(notches, MOST_NOTCHES) * sign) | 0;
  };
}
