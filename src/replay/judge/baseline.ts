import { readLane, writeLane } from '../../core/snapshot/bits.js';
import type { Layout } from '../../core/snapshot/layout.js';
import { ChangeReader } from '../file/changes.js';
import { snapshotBefore } from '../file/header.js';
import { contentsOf, type Recording } from '../file/recording.js';
import { unpack } from '../file/unpack.js';

/**
 * Each player's snapshot before tick 1. Edges and motion are differences, so a run on an input that was played before
 * needs it. It comes from the file's reader save, where an edit would read as a press. So it counts only for an action
 * that goes on from it, and not for one that is all zeros on tick 1, as on a new input.
 */
export function baselinesOf(recording: Recording, { slots, length }: Layout): Uint8Array[] {
  const { header, spans } = contentsOf(recording);
  const changes = new ChangeReader(length * recording.players);
  if (spans.length) changes.start(unpack(spans[0].chunk));
  if (changes.due === 0) changes.change();

  return header.saves.map((_, player) => {
    const before = snapshotBefore(header, length, player);
    const first = changes.row.subarray(player * length);
    for (const { nibble, lanes, at, size } of slots) {
      const nibbles = Array.from({ length: lanes }, (_, lane) => nibble + lane);
      if (nibbles.some((lane) => readLane(first, lane)) || first.subarray(at, at + size).some(Boolean)) continue;
      for (const lane of nibbles) writeLane(before, lane, 0);
      before.fill(0, at, at + size);
    }
    return before;
  });
}
