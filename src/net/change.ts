import type { OwnSettings } from './settings.js';

/** A tick on which a player's snapshot or settings changed. The ticks between two changes repeat the earlier one. */
export interface Change {
  tick: number;
  snapshot: Uint8Array;
  /** They hold from this tick on. */
  settings?: readonly OwnSettings[];
  /** It stands for ticks that a full queue could not keep. They had this many presses, and it delivers none. */
  dropped?: number;
  /** It may not be skipped. */
  edge?: boolean;
  /** Not zero at each byte that changed in the skipped ticks before it, which the other end may have seen. */
  touched?: Uint8Array;
}
