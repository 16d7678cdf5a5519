import { CANCEL, DOWN, PRESS_FLIP, RELEASE_FLIP, readLane } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';

/** Two adjacent snapshots. One without a player is all zeros. */
export interface SnapshotPair {
  readonly before: Uint8Array;
  now: Uint8Array;
  /** One of the two has no player, so their difference means nothing. */
  gap: boolean;
  /** The mapper reset some lanes on this tick. */
  resets: boolean;
  /** How far this tick moves the counters: 1, or 0 if it is stalled. In real time, its microseconds, and at least 1. */
  step: number;
}

/** Saving, it stores the integer and returns it. Restoring, it returns the stored one. */
export type Transfer = (value: number) => number;

/** The object that a game reads, as the reader sees it. */
export interface ActionState {
  /** Moves on one tick. Returns false when further ticks would change nothing until its bytes do. */
  advance?(snapshots: SnapshotPair, slot: Slot): boolean;
  /** Passes all that it remembers through `transfer`, always in the same order. */
  transfer?(transfer: Transfer): void;
  /** Follows each of those two, to set the fields that only read the snapshot. */
  show?(snapshot: Uint8Array, slot: Slot): void;
  /** Whether `hold` does all that `advance` would, for as long as the snapshot stays the same. */
  isMerelyHeld?(): boolean;
  hold?(): void;
  /** Takes on what its kind's `tune` has made of the settings. */
  obey?(settings: never): void;
}

// What happened to a lane on a tick. `DOWN` is the fifth.
export const PRESSED = PRESS_FLIP;
export const RELEASED = RELEASE_FLIP;
export const ABORTED = CANCEL;
/** What the reader remembers of earlier presses is void. */
export const FORGET = 16;

export function readEdges(snapshots: Omit<SnapshotPair, 'step'>, nibble: number): number {
  const was = readLane(snapshots.before, nibble);
  const is = readLane(snapshots.now, nibble);
  if (snapshots.gap) return (is & DOWN) | FORGET | (was & DOWN ? RELEASED | ABORTED : 0);
  const flips = was ^ is;
  const released = flips & RELEASED;
  const reset = snapshots.resets && (released ? is : flips) & CANCEL;
  return (is & DOWN) | (flips & (PRESSED | RELEASED)) | (released && is & ABORTED) | (reset ? FORGET : 0);
}
