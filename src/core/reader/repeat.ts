import { type Rule, shape } from '../check/rules.js';
import { type Duration, duration, TICK, toParts } from './duration.js';

export interface RepeatOptions {
  /** From the press to the first repeat. */
  readonly delay: Duration;
  /** From one repeat to the next. It may be shorter than a tick; 0 gives 64 steps on every tick. */
  readonly interval: Duration;
}

/** Delay and interval in millionths of a tick, and the tick rate. */
export type Repeat = readonly [delay: number, interval: number, tickRate: number] | undefined;

const MOST_STEPS = 64;

export const repeat: Rule = (value, name) => {
  if (value !== false) shape({ delay: duration, interval: duration }, 'delay', 'interval')(value, name);
};

export const toRepeat = (options: RepeatOptions | false | undefined, tickRate: number): Repeat =>
  options ? [toParts(options.delay, tickRate), toParts(options.interval, tickRate), tickRate] : undefined;

/**
 * How many repeats fall on the tick that is `charge` ticks after the press. Each is placed from the press and not
 * from the one before it, so rounding never adds up.
 */
export function repeatsAt(timing: Repeat, charge: number): number {
  if (!timing) return 0;
  const interval = timing[1];
  const elapsed = charge * TICK + TICK / 2 - timing[0];
  if (elapsed <= 0) return 0;
  if (!interval) return MOST_STEPS;
  const earlier = charge && elapsed > TICK ? Math.ceil((elapsed - TICK) / interval) : 0;
  return Math.min(MOST_STEPS, Math.ceil(elapsed / interval) - earlier) | 0;
}

/** The charge that is left when the next repeat must be at least `wait` away. With no `wait`, none is. */
export function cut(timing: Repeat, charge: number, wait: Duration | undefined): number {
  if (wait === undefined) return 0;
  duration(wait, 'wait');
  return timing ? Math.min(charge, Math.round((timing[0] - toParts(wait, timing[2])) / TICK)) | 0 : charge;
}
