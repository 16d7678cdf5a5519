import type { OwnSettings } from './settings.js';

/** A tick on which a player's snapshot or settings changed. The ticks between two changes repeat the earlier one. */
export interface ChangedTick {
  tick: number;
  snapshot: Uint8Array;
  /** They hold from this tick on. */
  settings?: readonly OwnSettings[];
  /** It replaces ticks that a full queue had to drop. They had this many presses, and none is delivered. */
  dropped?: number;
  /** It has a press, a release, new `bytes` or settings, so catching up must not skip it. */
  edge?: boolean;
  /**
   * A backlog removes old ticks that have no edge, and the receiver may or may not have seen those. This is non-zero at
   * each byte that they changed, so that the byte is sent even if it is back at its earlier value.
   */
  touched?: Uint8Array;
  /** Its player's clock showed `tick + skew` when it was made, in ticks. They differ once the page has slept. */
  skew?: number;
  /** Between peers: its player lets another into the match. */
  admission?: Admission;
}

/** Gives an empty seat to the page with this stream, from `lead` ticks after the tick that carries it. */
export interface Admission {
  readonly seat: number;
  /** The seat's new term, so that only the first of two admissions counts. */
  readonly term: number;
  readonly stream: number;
  readonly lead: number;
}
