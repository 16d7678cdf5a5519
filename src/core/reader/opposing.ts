import { oneOf, type Rule } from '../check/rules.js';
import { DOWN } from '../snapshot/bits.js';
import { FORGET, PRESSED, RELEASED, readEdges, type SnapshotPair, type Transfer } from './action-state.js';

/** Which of two opposite directions counts while both are held. */
export type Opposing = 'last' | 'first' | 'neutral' | 'positive' | 'negative';

export const opposing: Rule = oneOf(['last', 'first', 'neutral', 'positive', 'negative']);

/** The lane has been down since before this tick, with no break. */
export const STEADY = 32;

/**
 * A lane's edges on this tick, with `STEADY` if it was held through it. `FORGET` is left out: an action at rest is not
 * advanced and never sees that flag, and two readers in the same state must write the same save.
 */
const follow = (was: number, is: number): number => (is & ~FORGET) | (was & is & DOWN && !(is & RELEASED) ? STEADY : 0);

/** Whether a lane that is down became so on this tick. */
const isFresh = (edges: number): boolean => !!(edges & PRESSED) || !(edges & STEADY);

/** Left and right, or up and down. Both may be held at once (SOCD), and this decides which of them counts. */
export class Pair {
  mode: Opposing = 'last';
  /** -1, 0 or 1. */
  winner = 0;
  /** What happened to each lane on this tick. */
  negative = 0;
  positive = 0;

  /** Returns whether another tick could change the pair. */
  advance(snapshots: SnapshotPair, nibble: number): boolean {
    this.negative = follow(this.negative, readEdges(snapshots, nibble));
    this.positive = follow(this.positive, readEdges(snapshots, nibble + 1));
    // A tap that began and ended inside the tick still counts on it.
    const negative = this.negative & (DOWN | PRESSED) ? 1 : 0;
    const positive = this.positive & (DOWN | PRESSED) ? 1 : 0;
    this.winner = negative && positive ? this.#settle() : positive - negative;
    return !!(this.negative | this.positive);
  }

  /** Both are down. If both went down on one tick there is no first or last, and the positive one wins. */
  #settle(): number {
    const { mode, negative, positive } = this;
    if (mode === 'last') return isFresh(positive) ? 1 : isFresh(negative) ? -1 : this.winner || 1;
    if (mode === 'first') return negative & STEADY ? (positive & STEADY ? this.winner || 1 : -1) : 1;
    return mode === 'neutral' ? 0 : mode === 'positive' ? 1 : -1;
  }

  transfer(transfer: Transfer): void {
    this.winner = Math.sign(transfer(this.winner));
    this.negative = transfer(this.negative);
    this.positive = transfer(this.positive);
  }
}
