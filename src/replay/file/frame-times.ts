import { PRESENT } from '../../core/snapshot/bits.js';
import type { Placed } from '../../core/snapshot/layout.js';

/** Makes what reads a tick's length in microseconds from the first player's `elapsed()`, with no reader. */
export function createFrameTimer(clock: Placed): (before: Uint8Array, now: Uint8Array) => number {
  const empty: Uint8Array = new Uint8Array();
  const pair = { before: empty, now: empty, gap: false, resets: false, step: 1 };
  return (before, now) => {
    pair.before = before;
    pair.now = now;
    pair.gap = !(before[0] & now[0] & PRESENT);
    return clock.definition.type.clock?.(pair, clock) ?? 0;
  };
}
