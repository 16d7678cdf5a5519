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
}
