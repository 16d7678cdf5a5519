import { type Rule, range, shape } from '../check/rules.js';

/** Milliseconds, or a number of ticks. */
export type Duration = number | { readonly ticks: number };

/** What a reader's counters count: ticks, or with an `elapsed()` among its actions, microseconds of real time. */
export interface TimeBase {
  readonly tickRate: number;
  readonly realTime: boolean;
}

/** Repeats are placed in whole millionths of a counter's unit, so that the reader adds no rounding of its own. */
export const PARTS = 1e6;

/** Counters stop here, so that they stay small integers: after 50 days at 240 Hz, or 17 minutes of real time. */
export const LONGEST = 0x3fffffff;

export const countOn = (count: number, step: number): number => Math.min(count + step, LONGEST);

const amount = range(0, 3_600_000);

export const duration: Rule = (value, name) =>
  (value && typeof value === 'object' ? shape({ ticks: amount }, 'ticks') : amount)(value, name);

export function toParts(length: Duration, { tickRate, realTime }: TimeBase): number {
  const parts = typeof length === 'number' ? length * tickRate * (PARTS / 1000) : length.ticks * PARTS;
  return Math.round(realTime ? (parts * 1e6) / tickRate : parts);
}

/** Frame times are rounded, so in real time a duration that is missed by this many microseconds is met. */
export const slackOf = (base: TimeBase): number => (base.realTime ? 500 : 0);

/** A duration in a counter's units. `slack` is 1 for a limit to stay within, and -1 for a time to reach. */
export function toCount(length: Duration, base: TimeBase, slack: number): number {
  const count = Math.round(toParts(length, base) / PARTS);
  return count && Math.max(0, Math.min(LONGEST - 1, count + slack * slackOf(base))) | 0;
}

export const toTicks = (length: Duration, tickRate: number): number =>
  Math.round(toParts(length, { tickRate, realTime: false }) / PARTS);
