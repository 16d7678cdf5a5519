import type { Transfer } from './action-state.js';
import { countOn } from './duration.js';

/** The latest things that a player did, as integers, newest first. Past `length` the oldest is forgotten. */
export class History {
  /** Lowering it forgets the oldest. */
  count = 0;
  readonly entries: Int32Array;
  /** How long ago each came. */
  readonly #ages: Int32Array;

  constructor(length: number) {
    this.entries = new Int32Array(length);
    this.#ages = new Int32Array(length);
  }

  /** The newest, or -1. */
  get latest(): number {
    return this.count ? this.entries[0] : -1;
  }

  add(entry: number): void {
    this.entries.copyWithin(1, 0)[0] = entry;
    this.#ages.copyWithin(1, 0)[0] = 0;
    this.count = Math.min(this.entries.length, this.count + 1);
  }

  remove(entry: number): void {
    const at = this.entries.indexOf(entry);
    if (at < 0 || at >= this.count) return;
    this.entries.copyWithin(at, at + 1);
    this.#ages.copyWithin(at, at + 1);
    this.count--;
  }

  /** Moves on by `step`, and forgets what is older than `window`. */
  age(step: number, window: number): void {
    for (let i = 0; i < this.count; i++) this.#ages[i] = countOn(this.#ages[i], step);
    while (this.count && this.#ages[this.count - 1] > window) this.count--;
  }

  transfer(transfer: Transfer): void {
    this.count = Math.min(this.entries.length, Math.max(0, transfer(this.count)));
    for (let i = 0; i < this.entries.length; i++) {
      // What has been forgotten is saved as zeros, so that equal states give equal bytes.
      this.entries[i] = transfer(i < this.count ? this.entries[i] : 0);
      this.#ages[i] = transfer(i < this.count ? this.#ages[i] : 0);
    }
  }
}
