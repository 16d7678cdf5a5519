import type { Format } from '../format.js';
import type { Backlog } from '../queue/backlog.js';
import { endTicks, readTicks, type StreamHead, writeTicks } from './changes.js';
import type { PacketReader, PacketWriter } from './packet.js';

/** In milliseconds. A sender tells its round trip as one byte, in steps of this length. */
export const ROUND_TRIP_STEP = 8;
/** In ticks: twelve days at 60 Hz. No outage is that long, and ticks must stay exact numbers. */
const FURTHEST = 2 ** 26;

/** Writes a player's ticks after `from` for a server, up to `to` or as many as fit. Gives the last one written. */
export function writeInput(packet: PacketWriter, backlog: Backlog, from: number, to: number): number {
  packet.signed(backlog.skew);
  packet.number(from);
  const written = writeTicks(packet, backlog, from, to, backlog.skew);
  if (written < backlog.newest) {
    endTicks(packet);
    packet.number(backlog.newest - written);
  }
  return written;
}

/**
 * Reads what `writeInput` wrote. `known` is where the stream stands, or for a new stream only its snapshot. `time` is the
 * player's clock as it sent this, in ticks.
 */
export function readInput(packet: PacketReader, format: Format, known: Partial<StreamHead> & { snapshot: Uint8Array }) {
  const skew = packet.signed();
  const from = packet.number();
  const head = { tick: known.tick ?? from, snapshot: known.snapshot };
  const { changes, to } = readTicks(packet, format, from, head, skew);
  const unsent = packet.done ? 0 : packet.number();
  if (packet.broken || !packet.done) return 'junk';
  if (to + unsent - head.tick > FURTHEST) return 'future';
  // The packets before it were lost or overtaken. A later one has all the ticks.
  if (from > head.tick) return { head, changes: [], to: head.tick, skew, time: to + unsent + skew };
  return { head, changes, to, skew, time: to + unsent + skew };
}
