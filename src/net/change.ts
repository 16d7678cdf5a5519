import type { OwnSettings } from './settings.js';

/** A tick on which a player's snapshot or settings changed. The ticks between two changes repeat the earlier one. */
export interface Change {
  tick: number;
  snapshot: Uint8Array;
  /** They hold from this tick on. */
  settings?: readonly OwnSettings[];
  /** It replaces ticks that a full queue had to drop. They had this many presses, and none is delivered. */
  dropped?: number;
  /** It has a press, a release, new `bytes` or settings, so catching up must not skip it. */
  edge?: boolean;
  /**
   * Non-zero at each byte that changed in the removed ticks before it. The receiver may have seen those, so they are
   * resent.
   */
  touched?: Uint8Array;
}
