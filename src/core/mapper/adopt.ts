import { DOWN, readLane, writeLane } from '../snapshot/bits.js';
import { TickSpan } from '../source/tick-span.js';
import { partsOf } from './mapper.js';

/**
 * Makes an input's next snapshot follow on from `last`, which was made elsewhere. Edges are differences, so the input
 * takes over its flip bits and totals. Call it just after a resume, when no press waits.
 */
export function adoptSnapshot(input: object, last: Uint8Array): void {
  const { actions, draft, edges, router } = partsOf(input);
  // Where `last` holds a button and so does the player, the player's control takes the hold over.
  for (const link of actions.flatMap((action) => action.links)) {
    if (link.lane && readLane(last, link.lane.nibble) & DOWN) router.pickUp(link);
  }
  const everything = new TickSpan();
  while (edges.count) edges.deliver(everything);

  draft.bytes[0] = last[0];
  for (const { slot, lanes, mapping } of actions) {
    const bytes = draft.edit(slot);
    for (const lane of lanes) {
      const recorded = readLane(last, lane.nibble);
      writeLane(bytes, lane.nibble, lane.holders ? recorded | DOWN : recorded);
      if (recorded & DOWN && !lane.holders) edges.reset(lane);
    }
    if (!slot.definition.type.followsDevice) bytes.set(last.subarray(slot.at, slot.at + slot.size), slot.at);
    mapping?.adopt?.(last);
  }
}
