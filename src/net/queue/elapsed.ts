import { readInt, writeInt } from '../../core/snapshot/bits.js';
import type { Slot } from '../../core/snapshot/slot.js';
import type { ChangedTick } from '../changed-tick.js';

/** In seconds. Time that would take longer than this to give out is dropped, since the player's presses wait behind it. */
const LONGEST_CATCH_UP = 5;

/**
 * The `elapsed()` time of skipped ticks goes to the next tick that is played. This keeps it from being lost there, and
 * from counting on the wrong side of a press or release. All times are in microseconds.
 */
export class ElapsedGuard {
  readonly #at: number;
  readonly #longest: number;
  readonly #mostOwed: number;
  readonly #twoTicks: number;
  /** The total that the game has seen, and the total at the last edge. */
  #seen = 0;
  #lastEdge = 0;
  /** More time waits than fits this tick. */
  #overflows = false;

  constructor(clock: Slot, tickRate: number) {
    this.#at = clock.at;
    this.#longest = (clock.options.max as number) * 1000;
    this.#mostOwed = this.#longest * tickRate * LONGEST_CATCH_UP;
    this.#twoTicks = Math.floor(2e6 / tickRate);
  }

  /** Begins the tick after the one that gave `last`. */
  begin(last: Uint8Array): void {
    this.#seen = readInt(last, this.#at, 4);
    this.#overflows = false;
  }

  /** Whether `change` is played on this tick, which has come as far as `played`. Otherwise it waits for a later one. */
  admit(played: Uint8Array, change: ChangedTick): boolean {
    const total = readInt(change.snapshot, this.#at, 4);
    const skipped = (readInt(played, this.#at, 4) - this.#seen) | 0;
    // The time before an edge gets a tick of its own, unless edges come so fast that the queue would then fall behind.
    if (change.edge && skipped > 0 && (total - this.#lastEdge) >>> 0 >= this.#twoTicks) return false;
    const owed = (total - this.#seen) | 0;
    this.#overflows = owed > this.#longest && owed <= this.#mostOwed;
    if (this.#overflows) return false;
    if (change.edge) this.#lastEdge = total;
    return true;
  }

  /** A sender merges the ticks of a long outage into one. Its time is given out `max` at a time. */
  end(snapshot: Uint8Array): void {
    if (this.#overflows) writeInt(snapshot, this.#at, 4, this.#seen + this.#longest);
  }
}
