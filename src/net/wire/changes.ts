import type { ChangedTick } from '../changed-tick.js';
import type { Format } from '../format.js';
import { MOST_SETTINGS_TEXT, type OwnSettings, parseSettings } from '../settings.js';
import type { PacketReader, PacketWriter } from './packet.js';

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
  for (const { action, changes } of settings ?? []) {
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
    for (const value of [admission.seat, admission.term, admission.stream, admission.lead]) packet.number(value);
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
 * Writes the ticks after `from` up to `to`, or as many as fit, and gives the last one written. `before` is the snapshot
 * before the first of `changes`. A tick with an edge gets a mark if its skew is not the last one's, or at first `skew`.
 */
export function writeTicks(
  packet: PacketWriter,
  { before, changes }: { readonly before: Uint8Array; readonly changes: readonly ChangedTick[] },
  from: number,
  to: number,
  skew?: number,
): number {
  let tick = from;
  let previous = before;
  let marked = skew;
  for (const change of changes) {
    if (change.tick > to) break;
    if (change.tick > from) {
      const { length } = packet;
      writeQuiet(packet, change.tick - tick - 1);
      if (change.edge && change.skew !== undefined && change.skew !== marked) {
        marked = change.skew;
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

/** Where a stream stands: its newest tick, and the snapshot of that tick. */
export interface StreamHead {
  tick: number;
  snapshot: Uint8Array;
}

/**
 * Reads the ticks after `from`, and gives the changes that come after `known`, with the last tick that the packet
 * covers. They mean nothing if the packet is left `broken`.
 */
export function readTicks(
  packet: PacketReader,
  format: Format,
  from: number,
  known: Readonly<StreamHead>,
  skew = 0,
): { changes: ChangedTick[]; to: number } {
  const changes: ChangedTick[] = [];
  let tick = from;
  let at = 0;
  /** The tick that is being read, unless it is known already. */
  let change: ChangedTick | undefined;
  let settingsText = 0;
  let inside = false;
  let marked = skew;

  while (!packet.done) {
    const code = packet.byte();
    if (code === END) break;
    if (code === QUIET || code >= SHORT_QUIET) {
      tick += code === QUIET ? packet.number() : code - SHORT_QUIET + 1;
      packet.broken ||= inside;
      continue;
    }
    if (!inside && ++tick > known.tick) {
      const { snapshot } = changes[changes.length - 1] ?? known;
      change = { tick, snapshot: snapshot.slice(), skew: marked };
      changes.push(change);
    }
    inside = true;

    if (code < QUIET) {
      at += code >> 4;
      for (const end = at + ((code >> 1) & 7) + 1; at < end; at++) {
        const byte = packet.byte();
        if (change) change.snapshot[at] = byte;
      }
      packet.broken ||= at > format.length;
      if (!(code & LAST)) continue;
      inside = false;
      at = settingsText = 0;
    } else if (code === STEP) {
      at += packet.byte();
    } else if (code === DROPPED) {
      const dropped = packet.number();
      if (change) change.dropped = dropped;
    } else if (code === SKEW) {
      marked = packet.signed();
      if (change) change.skew = marked;
    } else if (code === ADMISSION) {
      const admission = {
        seat: packet.number(),
        term: packet.number(),
        stream: packet.number(),
        lead: packet.number(),
      };
      if (change) change.admission = admission;
    } else if (code === SETTINGS) {
      const action = packet.number();
      const text = packet.text();
      settingsText += text.length;
      packet.broken ||= settingsText > MOST_SETTINGS_TEXT;
      if (change) addSettings(packet, change, { action, changes: parseSettings(text, format.slots[action]) });
    } else packet.broken = true;
  }
  packet.broken ||= inside;
  return { changes, to: tick };
}

function addSettings(packet: PacketReader, change: ChangedTick, own: Partial<OwnSettings>): void {
  if (own.changes) change.settings = [...(change.settings ?? []), own as OwnSettings];
  else packet.broken = true;
}
