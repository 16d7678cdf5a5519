import { PRESENT } from '../../core/snapshot/bits.js';
import type { Placed } from '../../core/snapshot/layout.js';

/** Reads the lengths of ticks from the first player's `elapsed()`, with no reader. */
export class FrameTimes {
  readonly #clock: Placed;
  readonly #pair: { before: Uint8Array; now: Uint8Array; gap: boolean; resets: boolean; step: number };

  constructor(clock: Placed) {
    const before = new Uint8Array(clock.at + clock.size);
    this.#clock = clock;
    this.#pair = { before, now: before, gap: false, resets: false, step: 1 };
  }

  /** Makes `row` the tick that the next is measured from. */
  from(row: ArrayLike<number>): void {
    const { before } = this.#pair;
    before[0] = row[0];
    for (let at = this.#clock.at; at < before.length; at++) before[at] = row[at];
  }

  /** In microseconds. */
  until(row: Uint8Array): number {
    const pair = this.#pair;
    pair.now = row;
    pair.gap = !(pair.before[0] & row[0] & PRESENT);
    return this.#clock.definition.type.clock?.(pair, this.#clock) ?? 0;
  }
}
