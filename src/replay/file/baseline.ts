import { readLane, writeLane } from '../../core/snapshot/bits.js';
import type { Layout } from '../../core/snapshot/layout.js';
import { type Header, snapshotBefore } from './header.js';

/**
 * The snapshot before tick 1 that `judge` starts a player from. Presses and motion are differences between snapshots, so
 * a run on an input that was played before needs it. The file has it in its reader save, but a save copied from another
 * run would make an idle first tick read as a press. So an action that is all zeros in `firstRow` is taken to start from
 * zeros, unless the recorder wrote `usedInput`.
 */
export function baselineOf(
  header: Header,
  { slots, length }: Layout,
  firstRow: Uint8Array,
  player: number,
): Uint8Array {
  const before = snapshotBefore(header, length, player);
  if (header.usedInput === true) return before;
  const first = firstRow.subarray(player * length);
  for (const { nibble, lanes, at, size } of slots) {
    const nibbles = Array.from({ length: lanes }, (_, lane) => nibble + lane);
    if (nibbles.some((lane) => readLane(first, lane)) || first.subarray(at, at + size).some(Boolean)) continue;
    for (const lane of nibbles) writeLane(before, lane, 0);
    before.fill(0, at, at + size);
  }
  return before;
}
