import { refuse } from '../../core/check/rules.js';
import { type Input, mapperOf } from '../../core/input/input.js';
import { HOLD } from '../../core/mapper/edges.js';
import type { Mapper } from '../../core/mapper/mapper.js';
import { type Readable, readerOf } from '../../core/reader/reader.js';
import { DOWN, PRESENT, readLane, writeLane } from '../../core/snapshot/bits.js';
import { checkSameActions } from '../file/actions.js';

/** Their bytes are where the device is now. Those of other kinds go on from the recording's. */
const LEVELS = ['axis', 'stick', 'pointer'];

export function checkSuccessor(reader: Readable, input: Input): void {
  if (typeof input?.rebind !== 'function') refuse('input to hand over to', input, 'from createInput()');
  checkSameActions(reader.definitions, input.definitions);
  if (input.tickRate !== reader.tickRate) refuse('tickRate', input.tickRate, 'that of the recording', reader.tickRate);
}

/** Where the recording holds a button and so does the player, the player's control takes the hold over. */
function takeUpHolds({ actions, contest, edges }: Mapper, last: Uint8Array): void {
  for (const link of actions.flatMap((action) => action.links)) {
    const { lane } = link;
    if (!lane || link.on || !link.high || !(readLane(last, lane.nibble) & DOWN) || !contest.reaches(link)) continue;
    link.on = true;
    edges.hold(lane, HOLD);
  }
}

/** Makes `input` go on from where `reader` is. Edges are differences, so its flip bits and totals become the reader's. */
export function handOver(reader: Readable, input: Input): void {
  const mapper = mapperOf(input);
  const { edges, draft } = mapper;
  readerOf(input).restore(reader.save());
  const last = readerOf(input).before;
  // After a tick with no player, the first live one would only be a baseline, and its presses would be lost.
  last[0] |= PRESENT;

  // What the player did while watching is dropped, and what is held is treated as after any pause.
  input.pause();
  input.resume();
  takeUpHolds(mapper, last);
  while (edges.count) edges.deliver();

  draft[0] = last[0];
  for (const { slot, lanes } of mapper.actions) {
    mapper.edit(slot);
    for (const lane of lanes) {
      const recorded = readLane(last, lane.nibble);
      writeLane(draft, lane.nibble, lane.holders ? recorded | DOWN : recorded);
      if (recorded & DOWN && !lane.holders) edges.reset(lane);
    }
  }
  for (const { at, size, definition } of readerOf(input).layout.slots) {
    if (!LEVELS.includes(definition.kind)) draft.set(last.subarray(at, at + size), at);
  }
}
