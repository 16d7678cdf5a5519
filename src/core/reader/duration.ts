import { type Rule, range, shape } from '../check/rules.js';

/** Milliseconds, or a number of ticks. */
export type Duration = number | { readonly ticks: number };

/** Durations are whole millionths of a tick, so that the reader adds no rounding of its own. */
export const TICK = 1e6;

const amount = range(0, 3_600_000);

export const duration: Rule = (value, name) =>
  (value && typeof value === 'object' ? shape({ ticks: amount }, 'ticks') : amount)(value, name);

export const toParts = (length: Duration, tickRate: number): number =>
  Math.round(typeof length === 'number' ? length * tickRate * (TICK / 1000) : length.ticks * TICK);

export const toTicks = (length: Duration, tickRate: number): number => Math.round(toParts(length, tickRate) / TICK);
