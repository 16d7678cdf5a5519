import type { ChangedTick } from '../changed-tick.js';
import type { Format } from '../format.js';
import { endTicks, readTicks, writeTicks } from '../wire/changes.js';
import type { PacketReader, PacketWriter } from '../wire/packet.js';
import type { InputLog } from './log.js';

export interface Checksum {
  readonly tick: number;
  readonly sum: number;
}

/** What one peer tells another, besides input. */
export interface PeerStatus {
  readonly from: number;
  readonly to: number;
  /** A bit for each seat that the sender no longer listens to. */
  readonly gone: number;
  readonly checksum: Checksum | undefined;
}

/** A stretch of one seat's ticks. `changes` are those that are new to the receiver. */
interface SeatTicks {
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

const HAS_CHECKSUM = 0x40;
/** The most that the start of a stretch takes. */
const STRETCH_HEAD = 8;

/** Zigzag encoding, which keeps small negative numbers short: 0, -1, 1, -2… */
const fold = (value: number): number => (value < 0 ? -2 * value - 1 : 2 * value);
const unfold = (value: number): number => (value % 2 ? -(value + 1) / 2 : value / 2);

/** Writes the sender's own ticks that the other lacks, and passes on those of the seats that are gone. */
export function writeMessage(
  packet: PacketWriter,
  { from, to, gone, checksum }: PeerStatus,
  logs: readonly InputLog[],
  theyHave: readonly number[],
): void {
  const own = logs[from];
  packet.byte(gone | (to << 4) | (checksum ? HAS_CHECKSUM : 0));
  packet.number(own.tick);
  for (const log of logs) if (log !== own) packet.number(fold(own.tick - log.tick));
  if (checksum) {
    packet.number(checksum.tick);
    packet.word(checksum.sum);
  }
  packet.number(own.tick - theyHave[from]);
  writeTicks(packet, own.before, own.changes, theyHave[from], own.tick);
  for (const [seat, log] of logs.entries()) {
    if (!(gone & (1 << seat)) || theyHave[seat] >= log.tick || !packet.hasRoom(2 * STRETCH_HEAD)) continue;
    endTicks(packet);
    packet.byte(seat);
    packet.number(log.tick - theyHave[seat]);
    writeTicks(packet, log.before, log.changes, theyHave[seat], log.tick);
  }
}

/** Gives nothing for a packet that contradicts itself. */
export function readMessage(
  packet: PacketReader,
  format: Format,
  from: number,
  logs: readonly InputLog[],
): Message | undefined {
  const flags = packet.byte();
  const gone = flags & 15;
  const newest = packet.number();
  const has = logs.map((_, seat) => (seat === from ? newest : newest - unfold(packet.number())));
  const checksum = flags & HAS_CHECKSUM ? { tick: packet.number(), sum: packet.word() >>> 0 } : undefined;
  if (flags > 127 || gone >> logs.length || gone & (1 << from) || has.some((tick) => tick < 0)) return undefined;

  const stretches: SeatTicks[] = [];
  let expected = gone;
  for (let seat = from; ; seat = packet.byte()) {
    if (stretches.length && !(seat < logs.length && expected & (1 << seat))) return undefined;
    expected &= ~(1 << seat);
    const start = has[seat] - packet.number();
    const { changes, to } = readTicks(packet, format, start, logs[seat]);
    if (start < 0 || to > has[seat]) return undefined;
    stretches.push({ seat, from: start, to, changes });
    if (packet.done) break;
  }
  return packet.broken ? undefined : { from, to: (flags >> 4) & 3, gone, checksum, has, stretches };
}
