import { type Outcome, targetOf } from '../../core/mapper/index.js';
import { PRESSED, readEdges } from '../../core/reader/action-state.js';
import { observe, readerOf } from '../../core/reader/reader.js';
import { PRESENT } from '../../core/snapshot/bits.js';
import { play, type Recording } from '../../replay/index.js';
import { isOpposed, type Press } from '../trace/press.js';
import { dialsOf, type Moment, SPANS, type TickHistory } from './history.js';

/** Gives the part of one player's recording that lies around a time. A long one is never unpacked whole. */
export function historiesOf(recording: Recording, seat: number): (time: number) => TickHistory {
  const player = play(recording, recording.definitions);
  const reader = player.readers[seat];
  const core = readerOf(reader);
  const { slots } = core.layout;
  const step = 1000 / recording.tickRate;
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
    player.seek(from / step);
    let before = core.before.slice();
    const stop = observe(reader, {
      afterTick(snapshot) {
        const tick = first + moments.length;
        const moment = { tick, time: tick * step, snapshot: snapshot.slice(), dials: dialsOf(reader) };
        moments.push(moment);
        presses.push(...pressesOf(moment, before));
        before = moment.snapshot;
      },
    });
    const first = player.position;
    while (player.position * step <= to && player.tick());
    stop();
    return { slots, start: 0, end: Math.max(0, recording.length - 1) * step, frames: [], moments, presses };
  }

  return (time) => {
    const page = Math.floor(time / widest);
    if (cached?.page !== page) cached = { page, history: read((page - 1) * widest, (page + 2) * widest) };
    return cached.history;
  };
}
