import type { ChangedTick } from '../changed-tick.js';
import type { Format } from '../format.js';
import { endTicks, readTicks, writeTicks } from '../wire/changes.js';
import type { PacketReader, PacketWriter } from '../wire/packet.js';
import type { InputLog } from './log.js';
import { PLAYING, phaseOf } from './term.js';

export interface Checksum {
  readonly tick: number;
  readonly sum: number;
}

/** What one player of a party tells another, besides input. */
export interface PeerStatus {
  readonly from: number;
  readonly to: number;
  /** Every seat's term. They are left out while all seats play. */
  readonly terms: readonly number[] | undefined;
  readonly checksum: Checksum | undefined;
}

/** A stretch of one seat's ticks. `changes` are those that are new to the receiver. */
export interface SeatTicks {
  readonly seat: number;
  readonly from: number;
  readonly to: number;
  readonly changes: readonly ChangedTick[];
}

export interface Message extends PeerStatus {
  /** The newest tick that the sender has of each seat. */
  readonly has: readonly number[];
  readonly stretches: readonly SeatTicks[];
}

const HAS_TERMS = 0x10;
const HAS_CHECKSUM = 0x20;
/** The most that the start of a stretch takes. */
export const STRETCH_HEAD = 8;

export const flagsOf = ({ to, terms, checksum }: PeerStatus): number =>
  (to << 2) | (terms ? HAS_TERMS : 0) | (checksum ? HAS_CHECKSUM : 0);

/** Writes the sender's own ticks that the other lacks, and passes on those of the seats that no longer play. */
export function writeMessage(
  packet: PacketWriter,
  { from, terms, checksum }: PeerStatus,
  logs: readonly InputLog[],
  theyHave: readonly number[],
): void {
  const own = logs[from];
  for (const term of terms ?? []) packet.number(term);
  packet.number(own.tick);
  for (const log of logs) if (log !== own) packet.signed(own.tick - log.tick);
  if (checksum) {
    packet.number(checksum.tick);
    packet.word(checksum.sum);
  }
  packet.number(own.tick - theyHave[from]);
  writeTicks(packet, own, theyHave[from], own.tick);
  for (const [seat, term] of terms?.entries() ?? []) {
    const log = logs[seat];
    if (phaseOf(term) === PLAYING || theyHave[seat] >= log.tick || !packet.hasRoom(2 * STRETCH_HEAD)) continue;
    endTicks(packet);
    packet.byte(seat);
    packet.number(log.tick - theyHave[seat]);
    writeTicks(packet, log, theyHave[seat], log.tick);
  }
}

/** Gives nothing for a packet that contradicts itself. */
export function readMessage(
  packet: PacketReader,
  flags: number,
  format: Format,
  from: number,
  logs: readonly InputLog[],
): Message | undefined {
  const to = (flags >> 2) & 3;
  const terms = flags & HAS_TERMS ? logs.map(() => packet.number()) : undefined;
  const plays = (seat: number): boolean => phaseOf(terms?.[seat] ?? PLAYING) === PLAYING;
  const newest = packet.number();
  const has = logs.map((_, seat) => (seat === from ? newest : newest - packet.signed()));
  const checksum = flags & HAS_CHECKSUM ? { tick: packet.number(), sum: packet.word() >>> 0 } : undefined;
  if (flags > 63 || !plays(from) || !plays(to) || has.some((tick) => tick < 0)) return undefined;

  const stretches: SeatTicks[] = [];
  for (let seat = from; ; seat = packet.byte()) {
    if (stretches.length && (plays(seat) || stretches.some((other) => other.seat === seat))) return undefined;
    const start = has[seat] - packet.number();
    const ticks = readTicks(packet, format, start, logs[seat]);
    if (start < 0 || ticks.to > has[seat]) return undefined;
    stretches.push({ seat, from: start, to: ticks.to, changes: ticks.changes });
    if (packet.done) break;
  }
  return packet.broken ? undefined : { from, to, terms, checksum, has, stretches };
}
