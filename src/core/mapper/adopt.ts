import { DOWN, readLane, STALLED, writeLane } from '../snapshot/bits.js';
import { TickSpan } from '../source/tick-span.js';
import type { Mapper } from './mapper.js';

/**
 * For a hand-over from a replay: makes an input's next snapshot follow on from the recorded `last`. Presses and motion
 * are differences, so the input must copy its flip bits and totals. Call it just after a resume, when no press waits.
 */
export function adoptSnapshot(mapper: Mapper, last: Uint8Array): void {
  const { actions, layout, edges, router } = mapper;
  // If both the recording and the player hold a button, it stays down with no new press.
  for (const link of actions.flatMap((action) => action.links)) {
    if (link.lane && readLane(last, link.lane.nibble) & DOWN) router.pickUp(link);
  }
  const everything = new TickSpan();
  while (edges.count) edges.deliver(everything);

  mapper.draft[0] = last[0] & ~STALLED;
  for (const [index, { lanes, mapping }] of actions.entries()) {
    const slot = layout.slots[index];
    const bytes = mapper.edit(slot);
    for (const lane of lanes) {
      const recorded = readLane(last, lane.nibble);
      writeLane(bytes, lane.nibble, lane.holders ? recorded | DOWN : recorded);
      if (recorded & DOWN && !lane.holders) edges.reset(lane);
    }
    if (!slot.definition.type.followsDevice) bytes.set(last.subarray(slot.at, slot.at + slot.size), slot.at);
    mapping?.adopt?.(last);
  }
}
