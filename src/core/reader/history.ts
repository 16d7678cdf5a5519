import type { Transfer } from './action-state.js';
import { countOn } from './duration.js';

// A token is a direction, as 4 + x + 3y, or a button, counted from 9.
export const NEUTRAL = 4;
export const FIRST_BUTTON = 9;

export interface Step {
  readonly token: number;
  /** The direction that must be held with it, or -1 for any. */
  readonly held: number;
}

/** Room for the longest move and its strays, with a return to neutral after each. */
const LENGTH = 80;

/** The latest inputs, newest first. */
export class History {
  count = 0;
  /** Each is a token, with the direction that was held in its low four bits. */
  readonly #entries = new Int32Array(LENGTH);
  /** How long ago each came. */
  readonly #ages = new Int32Array(LENGTH);

  add(token: number, held: number): void {
    this.#entries.copyWithin(1, 0)[0] = (token << 4) | held;
    this.#ages.copyWithin(1, 0)[0] = 0;
    this.count = Math.min(LENGTH, this.count + 1);
  }

  /** Moves on by `step`, and forgets what is older than `window`. */
  age(step: number, window: number): void {
    for (let i = 0; i < this.count; i++) this.#ages[i] = countOn(this.#ages[i], step);
    while (this.count && this.#ages[this.count - 1] > window) this.count--;
  }

  clear(): void {
    this.count = 0;
  }

  /**
   * Whether the newest input completes `steps`, using only the `depth` newest. Going backwards and taking the first
   * fit for each step finds the match with the fewest strays.
   */
  endsWith(steps: readonly Step[], depth: number, strays: number): boolean {
    let step = steps.length - 1;
    let spare = strays;
    for (let i = 0; i < depth; i++) {
      const token = this.#entries[i] >> 4;
      const { token: wanted, held } = steps[step];
      if (token === wanted && (held < 0 || held === (this.#entries[i] & 15))) {
        if (!step--) return true;
      } else if (!i || (token !== NEUTRAL && !spare--)) {
        return false;
      }
    }
    return false;
  }

  transfer(transfer: Transfer): void {
    this.count = Math.min(LENGTH, Math.max(0, transfer(this.count)));
    for (let i = 0; i < LENGTH; i++) {
      // What has been forgotten is saved as zeros, so that equal states give equal bytes.
      this.#entries[i] = transfer(i < this.count ? this.#entries[i] : 0);
      this.#ages[i] = transfer(i < this.count ? this.#ages[i] : 0);
    }
  }
}
