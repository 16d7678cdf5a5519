import type { Duration } from './duration.js';

/** The limits by which a button's kind tells a tap from a hold, and a double tap from two taps. */
export interface GestureTiming {
  readonly hold: Duration;
  readonly tap: Duration;
  readonly doubleTap: Duration;
}

/** In milliseconds. A hold keeps its length up to this, or to its `hold` if that is longer. Then delay matters more. */
const LONGEST_HOLD = 2000;

export const toMilliseconds = (length: Duration, tickLength: number): number =>
  typeof length === 'number' ? length : length.ticks * tickLength;

/**
 * After a stall, in a page or on a network, edges that were made far apart are all due at once. Played together, a hold
 * would read as a tap, and two slow taps as a double tap. This keeps the gap between one edge and the next, as far as
 * it carries meaning. All times are in milliseconds.
 */
export class Spacing {
  /** When the last edge was made, on the player's clock, and when it was played, on the game's. */
  made = 0;
  played = 0;
  /** A gap up to `free` means the same however short it gets, and so do all that are longer than `most`. */
  free = 0;
  most = 0;

  readonly #tickLength: number;

  constructor(tickLength: number) {
    this.#tickLength = tickLength;
  }

  // The caller of these two sets `made` and `played` first, because passing a fraction can allocate.

  /** For a step of a combo, whose next step matches only inside the window. */
  keepWindow(window: Duration): void {
    this.free = toMilliseconds(window, this.#tickLength);
    this.most = Number.isFinite(this.made) ? this.free + 2 * this.#tickLength : 0;
  }

  /** For a gesture. `down` is the button's state after the edge. */
  keepGesture(down: boolean, timing: GestureTiming): void {
    const free = toMilliseconds(down ? timing.tap : timing.doubleTap, this.#tickLength);
    const hold = toMilliseconds(timing.hold, this.#tickLength);
    const most = down ? Math.max(hold, free, LONGEST_HOLD) : free;
    this.free = down ? Math.min(free, hold) : free;
    this.most = Number.isFinite(this.made) ? most + 2 * this.#tickLength : 0;
  }

  /** How much too early an edge that was made at `made` would be, if it were played `now`. */
  early(made: number, now: number): number {
    const gap = made - this.made;
    return gap > this.free ? Math.min(gap, this.most) - (now - this.played) : 0;
  }
}
