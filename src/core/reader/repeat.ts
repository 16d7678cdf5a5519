import { type Rule, shape } from '../check/rules.js';
import { type Duration, duration, LONGEST, PARTS, slackOf, type TimeBase, toParts } from './duration.js';

export interface RepeatOptions {
  /** From the press to the first repeat. */
  readonly delay: Duration;
  /** From one repeat to the next. It may be shorter than a tick; 0 gives 64 steps on every tick. */
  readonly interval: Duration;
}

/** Delay and interval are in `PARTS`. */
export type Repeat = { readonly delay: number; readonly interval: number; readonly base: TimeBase } | undefined;

const MOST_STEPS = 64;

export const repeat: Rule = (value, name) => {
  if (value !== false) shape({ delay: duration, interval: duration }, 'delay', 'interval')(value, name);
};

export function toRepeat(options: RepeatOptions | false | undefined, base: TimeBase): Repeat {
  if (!options) return undefined;
  return {
    delay: toParts(options.delay, base) - slackOf(base) * PARTS,
    interval: toParts(options.interval, base),
    base,
  };
}

/** What a fingerprint covers of a repeat. */
export const describeRepeat = (timing: Repeat): unknown =>
  timing && [timing.delay, timing.interval, timing.base.tickRate];

/**
 * How many repeats fall on a tick of length `step` that ends `charge` after the press. Each is placed from the press
 * and not from the one before it, so rounding never adds up.
 */
export function repeatsAt(timing: Repeat, charge: number, step: number): number {
  if (!timing || !step) return 0;
  const { interval } = timing;
  const elapsed = charge * PARTS + PARTS / 2 - timing.delay;
  if (elapsed <= 0) return 0;
  if (!interval) return MOST_STEPS;
  const earlier = charge && elapsed > step * PARTS ? Math.ceil((elapsed - step * PARTS) / interval) : 0;
  return Math.min(MOST_STEPS, Math.ceil(elapsed / interval) - earlier) | 0;
}

/** Moves a charge on. Where the counter would stop, it goes back by whole intervals, so that a long hold repeats on. */
export function chargeOn(timing: Repeat, charge: number, step: number): number {
  const next = charge + step;
  if (next < LONGEST || !timing?.interval) return Math.min(next, LONGEST);
  const intervals = Math.max(0, Math.floor((next * PARTS - timing.delay) / timing.interval / 2));
  return Math.min(next - Math.round((intervals * timing.interval) / PARTS), LONGEST) | 0;
}

/** The charge that is left when the next repeat must be at least `wait` away. With no `wait`, none is. */
export function cut(timing: Repeat, charge: number, wait: Duration | undefined): number {
  if (wait === undefined) return 0;
  duration(wait, 'wait');
  if (!timing) return charge;
  const left = Math.round((timing.delay - toParts(wait, timing.base)) / PARTS) + slackOf(timing.base);
  return Math.min(charge, Math.max(-0x3fffffff, left)) | 0;
}
