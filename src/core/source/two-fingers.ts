import type { Finger, PageSink } from './sink.js';

/** A finger, in CSS pixels. */
export interface Spot {
  readonly finger: Finger;
  readonly x: number;
  readonly y: number;
}

/** A pinch in notches of the wheel, from the natural logarithm of its scale. Closing to half the distance is 4. */
export const pinchOf = (logScale: number): number => (Number.isFinite(logScale) ? (-4 * logScale) / Math.LN2 : 0);

/**
 * Sends the pinch and the twist of a pair whose second finger has just moved by `dx`, `dy` as seen from the first.
 * Fingers report one at a time, so both are measured in units that add up, and the steps in between cancel out.
 */
export function movePair(sink: PageSink, first: Spot, second: Spot, dx: number, dy: number, time?: number): void {
  const x = second.x - first.x;
  const y = second.y - first.y;
  const scale = Math.max(1, Math.hypot(x, y)) / Math.max(1, Math.hypot(x - dx, y - dy));
  const turn = ((Math.atan2(y, x) - Math.atan2(y - dy, x - dx)) * 180) / Math.PI;
  sink.nudge(first.finger, 'Pinch', 0, pinchOf(Math.log(scale)), time);
  sink.nudge(first.finger, 'Twist', Math.abs(turn) > 180 ? turn - 360 * Math.sign(turn) : turn, 0, time);
}
