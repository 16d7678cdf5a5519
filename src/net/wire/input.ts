import type { Format } from '../format.js';
import type { Backlog } from '../queue/backlog.js';
import type { LogHead } from '../tick-log.js';
import { endTicks, readTicks, writeTicks } from './changes.js';
import type { Packet, PacketWriter } from './packet.js';

/** In milliseconds. A sender tells its round trip as one byte, in steps of this length. */
const ROUND_TRIP_STEP = 8;
/** In ticks: twelve days at 60 Hz. No outage is that long, and ticks must stay exact numbers. */
const FURTHEST = 2 ** 26;

/** Writes a player's ticks after `from` for a server, up to `to` or as many as fit. Gives the last one written. */
export function writeInput(packet: PacketWriter, backlog: Backlog, from: number, to: number, trip: number): number {
  packet.byte(Math.min(255, Math.round(trip / ROUND_TRIP_STEP)));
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
 * Reads a packet of input, which must be a hello unless its stream is `known`. Its ticks go on from `start`, and `time` is
 * the player's clock as it sent them, in ticks.
 */
export function readInput({ hello, body }: Packet, format: Format, known: LogHead | undefined) {
  const snapshot = body.bytes(hello ? format.length : 0);
  const [roundTrip, skew, from] = [body.byte() * ROUND_TRIP_STEP, body.signed(), body.number()];
  const start = known ?? { newest: from, snapshot };
  const { changes, to, end } = readTicks(body, format, from, start, skew);
  const made = end + (body.done ? 0 : body.number());
  if (body.broken || !body.done) return 'junk';
  return made - start.newest > FURTHEST ? 'future' : { start, changes, to, skew, time: made + skew, roundTrip };
}
