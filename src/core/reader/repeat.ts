import { type Rule, shape } from '../check/rules.js';
import { type Duration, duration, LONGEST, PARTS, slackOf, type TimeBase, toParts } from './duration.js';

export interface RepeatOptions {
  /** From the press to the first repeat. */
  readonly delay: Duration;
  /** From one repeat to the next. It may be shorter than a tick; 0 gives 64 steps on every tick. */
  readonly interval: Duration;
}

const MOST_STEPS = 64;

export const repeat: Rule = (value, name) => {
  if (value !== false) shape({ delay: duration, interval: duration }, 'delay', 'interval')(value, name);
};

/** When a held control repeats. A charge is the time since its repeat delay began, which the action counts. */
export class Repeat {
  /** In `PARTS`. An action that does not repeat has an endless delay. */
  readonly #delay: number;
  readonly #interval: number;
  readonly #base: TimeBase;

  constructor(options: RepeatOptions | false | undefined, base: TimeBase) {
    this.#delay = options ? toParts(options.delay, base) - slackOf(base) * PARTS : Infinity;
    this.#interval = options ? toParts(options.interval, base) : 0;
    this.#base = base;
  }

  get isOn(): boolean {
    return this.#delay < Infinity;
  }

  /** What a fingerprint covers. */
  toJSON(): unknown {
    return this.isOn ? [this.#delay, this.#interval, this.#base.tickRate] : null;
  }

  /**
   * How many repeats fall on a tick of length `step` that ends at `charge`. Each is placed from the press and not from
   * the one before it, so rounding never adds up.
   */
  stepsAt(charge: number, step: number): number {
    const interval = this.#interval;
    const elapsed = charge * PARTS + PARTS / 2 - this.#delay;
    if (elapsed <= 0 || !step) return 0;
    if (!interval) return MOST_STEPS;
    const earlier = charge && elapsed > step * PARTS ? Math.ceil((elapsed - step * PARTS) / interval) : 0;
    return Math.min(MOST_STEPS, Math.ceil(elapsed / interval) - earlier) | 0;
  }

  /** Moves a charge on. Where the counter would stop, it goes back by whole intervals, so that a long hold repeats on. */
  chargeOn(charge: number, step: number): number {
    const next = charge + step;
    if (next < LONGEST || !this.#interval) return Math.min(next, LONGEST);
    const intervals = Math.max(0, Math.floor((next * PARTS - this.#delay) / this.#interval / 2));
    return Math.min(next - Math.round((intervals * this.#interval) / PARTS), LONGEST) | 0;
  }

  /** The charge that is left when the next repeat must be at least `wait` away. With no `wait`, none is. */
  cut(charge: number, wait: Duration | undefined): number {
    if (wait === undefined) return 0;
    duration(wait, 'wait');
    const left = Math.round((this.#delay - toParts(wait, this.#base)) / PARTS) + slackOf(this.#base);
    return Math.min(charge, Math.max(-LONGEST, left)) | 0;
  }
}
