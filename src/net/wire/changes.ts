import type { Format } from '../format.js';
import { MOST_SETTINGS_TEXT, parseSettings } from '../settings.js';
import type { ChangedTick, LogHead, TickLog } from '../tick-log.js';
import type { ByteReader } from './bytes.js';
import type { PacketWriter } from './packet.js';

// Ticks are written as a list of operations. A byte below 0xf0 is a run of new bytes: bit 0 says that it ends the tick,
// bits 1 to 3 are its length less one, and the high four bits are how many bytes come before it unchanged.
const LAST = 1;
const LONGEST_RUN = 8;
const LONGEST_STEP = 14;
const QUIET = 0xf0;
const STEP = 0xf1;
const SETTINGS = 0xf2;
const DROPPED = 0xf3;
const END = 0xf4;
const SKEW = 0xf5;
const ADMISSION = 0xf6;
/** From here up, one byte stands for 1 to 8 ticks with no change. */
const SHORT_QUIET = 0xf8;

/** Room for the quiet ticks, the end mark and the number that follow the last change. */
const TRAILER = 12;

function writeQuiet(packet: PacketWriter, ticks: number): void {
  if (ticks > 8) {
    packet.byte(QUIET);
    packet.number(ticks);
  } else if (ticks) packet.byte(SHORT_QUIET + ticks - 1);
}

function writeChange(packet: PacketWriter, before: Uint8Array, change: ChangedTick): void {
  const { snapshot, touched, settings, dropped, admission } = change;
  for (const [action, changes] of settings ?? []) {
    packet.byte(SETTINGS);
    packet.number(action);
    packet.text(JSON.stringify(changes));
  }
  if (dropped !== undefined) {
    packet.byte(DROPPED);
    packet.number(dropped);
  }
  if (admission) {
    packet.byte(ADMISSION);
    for (const value of admission) packet.number(value);
  }

  const isNew = (at: number): boolean => snapshot[at] !== before[at] || !!touched?.[at];
  let last = snapshot.length - 1;
  // A tick ends with a run, so one that changes only settings repeats its first byte.
  while (last > 0 && !isNew(last)) last--;
  for (let at = 0; at <= last; ) {
    let start = at;
    while (start < last && !isNew(start)) start++;
    // One unchanged byte costs no more than the start of another run.
    let end = start + 1;
    while (end <= last && end - start < LONGEST_RUN && (isNew(end) || isNew(end + 1))) end++;
    if (start - at > LONGEST_STEP) {
      packet.byte(STEP);
      packet.byte(start - at);
      at = start;
    }
    packet.byte(((start - at) << 4) | ((end - start - 1) << 1) | (end > last ? LAST : 0));
    for (at = start; at < end; at++) packet.byte(snapshot[at]);
  }
}

/**
 * Writes the ticks after `from` up to `to`, or as many as fit, and gives the last one written. A tick with an edge gets a
 * mark if its skew is not the last one's, or at first `skew`.
 */
export function writeTicks(packet: PacketWriter, log: TickLog, from: number, to: number, skew?: number): number {
  let tick = from;
  let previous = log.before;
  let marked = skew;
  for (const change of log.changes) {
    if (change.tick > to) break;
    if (change.tick > from) {
      const { length } = packet;
      writeQuiet(packet, change.tick - tick - 1);
      if (change.edge && change.skew !== marked) {
        marked = change.skew as number;
        packet.byte(SKEW);
        packet.signed(marked);
      }
      writeChange(packet, previous, change);
      if (!packet.hasRoom(TRAILER)) {
        packet.length = length;
        return tick;
      }
      tick = change.tick;
    }
    previous = change.snapshot;
  }
  writeQuiet(packet, to - tick);
  return to;
}

/** Needed only when more follows the ticks. */
export const endTicks = (packet: PacketWriter): void => packet.byte(END);

/** A list of ticks from a packet, which has the `changes` that are new to its receiver and brings it up to `to`. */
export interface Ticks {
  readonly changes: readonly ChangedTick[];
  readonly to: number;
  /** The list's last tick, even if it was of no use. */
  readonly end: number;
}

/** Reads the ticks after `from`, for a receiver that has those up to `known`. They mean nothing if `body` ends `broken`. */
export function readTicks(body: ByteReader, format: Format, from: number, known: LogHead, skew = 0): Ticks {
  const changes: ChangedTick[] = [];
  let { snapshot } = known;
  let marked = skew;
  let to = from;
  while (!body.done) {
    const code = body.byte();
    if (code === END) break;
    if (code === QUIET) to += body.number();
    else if (code >= SHORT_QUIET) to += code - SHORT_QUIET + 1;
    else if (code === SKEW) marked = body.signed();
    else {
      const change = { tick: ++to, snapshot: snapshot.slice(), skew: marked };
      readChange(body, code, format, change);
      if (to <= known.newest) continue;
      changes.push(change);
      snapshot = change.snapshot;
    }
  }
  // After a gap they are of no use. The packets before were lost or overtaken, and a later one has all the ticks.
  return from > known.newest ? { changes: [], to: known.newest, end: to } : { changes, to, end: to };
}

/** Reads the operations of one tick into `change`. The `first` has been read. */
function readChange(body: ByteReader, first: number, format: Format, change: ChangedTick): void {
  let at = 0;
  let settingsText = 0;
  for (let code = first; !body.broken; code = body.byte()) {
    if (code < QUIET) {
      at += code >> 4;
      for (const end = at + ((code >> 1) & 7) + 1; at < end; at++) change.snapshot[at] = body.byte();
      body.broken ||= at > format.length;
      if (code & LAST) return;
    } else if (code === STEP) at += body.byte();
    else if (code === DROPPED) change.dropped = body.number();
    else if (code === ADMISSION) change.admission = [body.number(), body.number(), body.number()];
    else if (code === SETTINGS) {
      const [action, text] = [body.number(), body.text()];
      const changes = parseSettings(text, format.slots[action]);
      settingsText += text.length;
      if (changes && settingsText <= MOST_SETTINGS_TEXT)
        change.settings = [...(change.settings ?? []), [action, changes]];
      else body.broken = true;
    } else body.broken = true;
  }
}
