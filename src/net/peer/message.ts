// A player says one kind of thing to all others: who plays, how far it has each seat's ticks, and ticks that the other
// lacks. Its party gets its own ticks and those of leavers, a guest gets every seat's, and anyone else gets none.

import { endTicks, readTicks, type Ticks, writeTicks } from '../wire/changes.js';
import { type PacketWriter, PEER } from '../wire/packet.js';
import type { PeerLink } from './link.js';
import type { Links, PeerPacket } from './links.js';
import type { SeatLog } from './log.js';
import type { Checksum } from './match.js';
import { CURRENT, type PartyReport } from './standing.js';
import type { Rules } from './timeline.js';

export interface Message {
  /** A bit for each seat that plays. */
  readonly seats: number;
  /** Only a hello has it. */
  readonly party: PartyReport | undefined;
  /** The newest tick that the sender has of each seat. */
  readonly has: readonly number[];
  readonly checksum: Checksum | undefined;
  /** By seat. */
  readonly ticks: ReadonlyMap<number, Ticks>;
}

/** A seat, and the tick after which its ticks are sent. */
export type Wanted = readonly [seat: number, from: number];

const HAS_CHECKSUM = 16;
const ASLEEP = 64;
/** In bytes. A seat's ticks go in the next packet if there is less room than the longest tick needs. */
const LEAST_ROOM = 800;

export function sendMessage(
  links: Links,
  link: PeerLink,
  logs: readonly SeatLog[],
  party: PartyReport,
  wanted: readonly Wanted[],
  hello: boolean,
  checksum?: Checksum,
): void {
  const own = logs[links.seat];
  let next = 0;
  function write(packet: PacketWriter): void {
    if (hello) {
      packet.byte(party.standing | (party.leaving << 2) | (party.asleep ? ASLEEP : 0));
      packet.number(party.known);
    }
    packet.number(own.newest);
    for (const log of logs) if (log !== own) packet.signed(own.newest - log.newest);
    if (checksum) {
      packet.number(checksum[0]);
      packet.word(checksum[1]);
    }
    for (const first = next; next < wanted.length && packet.hasRoom(LEAST_ROOM); next++) {
      const [seat, from] = wanted[next];
      const log = logs[seat];
      if (next > first) endTicks(packet);
      packet.number(4 * (log.newest - from) + seat);
      writeTicks(packet, log, from, log.newest);
    }
  }
  do links.send(link, PEER, party.seats | (checksum ? HAS_CHECKSUM : 0), write, hello);
  while (next < wanted.length);
}

/** Gives nothing for a message that contradicts itself. A guest with no world yet has no `logs`, and reads no ticks. */
export function readMessage(
  { link, hello, flags, body }: PeerPacket,
  { format, options: { players } }: Rules<unknown>,
  logs: readonly SeatLog[] | undefined,
): Message | undefined {
  const seats = flags & 15;
  const bits = hello ? body.byte() : 0;
  const state = { seats, standing: bits & 3, leaving: (bits >> 2) & 15, asleep: !!(bits & ASLEEP) };
  const party = hello ? { ...state, known: body.number() } : undefined;
  const newest = body.number();
  const has = Array.from({ length: players }, (_, seat) => (seat === link.seat ? newest : newest - body.signed()));
  const checksum = flags & HAS_CHECKSUM ? ([body.number(), body.word() >>> 0] as const) : undefined;
  const senderPlays = link.seat < players && seats & (1 << link.seat);
  if (!senderPlays || seats >> players || state.standing > CURRENT || has.some((tick) => tick < 0)) return undefined;

  const ticks = new Map<number, Ticks>();
  while (logs && !body.done) {
    const code = body.number();
    const seat = code % 4;
    const from = has[seat] - Math.floor(code / 4);
    if (!(from >= 0) || ticks.has(seat)) return undefined;
    const list = readTicks(body, format, from, logs[seat]);
    if (list.end > has[seat]) return undefined;
    ticks.set(seat, list);
  }
  return body.broken ? undefined : { seats, party, has, checksum, ticks };
}

/** When one player stops listening to a seat, all do. */
export function followDrops(logs: readonly SeatLog[], { seats, has }: Message): void {
  for (const [seat, log] of logs.entries()) if (!(seats & (1 << seat))) log.drop(has[seat]);
}
