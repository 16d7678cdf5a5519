import { oneOf, type Rule } from '../check/rules.js';
import { DOWN } from '../snapshot/bits.js';
import { FORGET, PRESSED, RELEASED, readEdges, type SnapshotPair, type Transfer } from './action-state.js';

/** Which of two opposite directions counts while both are held. */
export type Opposing = 'last' | 'first' | 'neutral' | 'positive' | 'negative';

export const opposing: Rule = oneOf(['last', 'first', 'neutral', 'positive', 'negative']);

/** The lane has been down since before this tick, with no break. */
export const STEADY = 32;

// An action at rest is not told to forget. Leaving that out here keeps its save the same as that of one that was.
const follow = (was: number, is: number): number => (is & ~FORGET) | (was & is & DOWN && !(is & RELEASED) ? STEADY : 0);
const isFresh = (edges: number): boolean => !!(edges & PRESSED) || !(edges & STEADY);

/** Two opposite lanes, and the one that wins. */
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
