import { type Outcome, targetOf } from '../../core/mapper/index.js';
import { PRESSED, readEdges } from '../../core/reader/action-state.js';
import { readerOf } from '../../core/reader/reader.js';
import { PRESENT } from '../../core/snapshot/bits.js';
import { clockOf } from '../../core/snapshot/layout.js';
import { play, type Recording } from '../../replay/index.js';
import { isOpposed, type Press } from '../trace/press.js';
import { type Moment, readingsOf, SPANS, type TickHistory } from './history.js';

/** In milliseconds. A tick with an `elapsed()` of 0 still needs its own position on the timeline. */
const APART = 1e-6;
/** A file of zero-length ticks could fill the memory. This is twice what three timeline widths hold at 1000 Hz. */
const MOST_MOMENTS = 48_000;

/** Gives the part of one player's recording that lies around a time. A long one is never unpacked whole. */
export function historiesOf(recording: Recording, seat: number): (time: number) => TickHistory {
  const player = play(recording, recording.definitions);
  const reader = player.readers[seat];
  const core = readerOf(reader);
  const { slots } = core.layout;
  /** With `elapsed()`, ticks are of any length up to its `max`. */
  const longestTick = (clockOf(core.layout)?.options.max as number | undefined) ?? 1000 / recording.tickRate;
  const end = recording.duration + recording.length * APART;
  const widest = Math.max(...SPANS);
  let cached: { page: number; history: TickHistory } | undefined;

  function pressesOf({ tick, time, snapshot }: Moment, before: Uint8Array): Press[] {
    const snapshots = { before, now: snapshot, gap: !(before[0] & snapshot[0] & PRESENT), resets: false };
    return slots.flatMap((slot) =>
      Array.from({ length: slot.lanes }, (_, lane) => lane)
        .filter((lane) => readEdges(snapshots, slot.nibble + lane) & PRESSED)
        .map((lane) => {
          const fate = isOpposed(slot, lane, reader.actions[slot.name]) ? 'opposed' : 'delivered';
          const outcome: Outcome = { fate, tick, ...targetOf(slot, lane) };
          return { ...outcome, control: '', time, outcomes: [outcome] };
        }),
    );
  }

  function read(from: number, to: number): TickHistory {
    const moments: Moment[] = [];
    const presses: Press[] = [];
    // Stepping needs a tick on either side.
    const margin = 2 * longestTick;
    if (player.time > from - margin) player.seek(0);
    while (player.time < from - margin && player.tick());
    while (player.time <= to + margin && moments.length < MOST_MOMENTS && player.position < player.length) {
      const { position: tick, time } = player;
      const before = core.before.slice();
      player.tick();
      const moment = { tick, time: time + tick * APART, snapshot: core.before.slice(), ...readingsOf(reader) };
      moments.push(moment);
      presses.push(...pressesOf(moment, before));
    }
    return { slots, start: 0, end, frames: [], moments, presses };
  }

  return (time) => {
    const page = Math.floor(time / widest);
    if (cached?.page !== page) cached = { page, history: read((page - 1) * widest, (page + 2) * widest) };
    return cached.history;
  };
}
