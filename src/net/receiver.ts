import { shape } from '../core/check/rules.js';
import type { Definitions, NameOf } from '../core/definition.js';
import type { Reader } from '../core/reader/reader.js';
import type { OwnBytes } from '../replay/file/chunk.js';
import { Format } from './format.js';
import { Seat } from './queue/seat.js';
import { RECEIVER_RULES, type ReceiverOptions } from './receiver-options.js';
import { createStats, type NetStats } from './stats.js';
import type { TickLog } from './tick-log.js';
import { readInput } from './wire/input.js';
import { ACK, INPUT, openPacket, type PacketRefusal, PacketWriter, type Receipt, toReceipt } from './wire/packet.js';

/** One seat on a server. */
export interface Receiver<Of extends Definitions = Definitions> {
  /** Has the player's own settings, and reads every snapshot that `next()` gives. Read its `actions`, or record it. */
  readonly reader: Reader<Of>;
  /** How many ticks wait. */
  readonly depth: number;
  /** The depth that it aims for. */
  readonly target: number;
  /** How many presses were too old, or found the sender's queue full. */
  readonly dropped: number;
  /** Whether the last `next()` had a player. */
  readonly present: boolean;
  readonly stats: NetStats;
  /** Takes a packet from the sender. It never throws. */
  receive(bytes: Uint8Array | ArrayBuffer): Receipt;
  /** Gives the snapshot for this tick. The array is reused, so copy it to keep it. */
  next(): Uint8Array;
  /** Tells the sender what has arrived and how fast to run. The array is yours. */
  packet(): OwnBytes;
}

/** How many earlier senders are remembered, so that their late packets press nothing again. */
const REMEMBERED = 64;

class SeatReceiver<Of extends Definitions> extends Seat<Of> implements Receiver<Of> {
  readonly #writer = new PacketWriter(this.format.fingerprint);
  readonly #stats = createStats();
  readonly #known = new Map<number, TickLog>();
  /** Ticks since the last packet of the latest stream. */
  #silence = Infinity;

  get stats(): NetStats {
    this.#stats.depth = this.depth;
    this.#stats.dryTicks = this.dryTicks;
    return this.#stats;
  }

  get #hearing(): boolean {
    return this.#silence <= this.format.tickRate;
  }

  readonly receive = (bytes: Uint8Array | ArrayBuffer): Receipt => toReceipt(this.#read(bytes));

  readonly next = (): Uint8Array => {
    this.#silence++;
    return this.advance();
  };

  readonly packet = (): OwnBytes => {
    const packet = this.#writer;
    packet.begin(ACK, 0, false);
    if (!this.#hearing) return packet.seal(0);
    const [correction, depth, dryTicks, refusals] = this.describe();
    packet.number(this.latest.newest);
    for (const byte of [correction, Math.min(255, depth), dryTicks]) packet.byte(byte);
    for (const [action, asked, kept] of refusals) {
      if (!packet.hasRoom(asked.length + kept.length + 8)) break;
      packet.number(action);
      packet.text(asked);
      packet.text(kept);
    }
    return packet.seal(this.latest.id);
  };

  #read(bytes: unknown): PacketRefusal | undefined {
    const packet = openPacket(bytes, INPUT, this.format.fingerprint);
    if (typeof packet === 'string') return packet;
    const { stream, hello } = packet;
    const known = this.#known.get(stream);
    // A sender that was talking to the receiver before this one says hello as soon as it gets an answer.
    if (!known && !hello) return this.#hearing ? 'stale' : undefined;
    const input = readInput(packet, this.format, known);
    if (typeof input === 'string') return input;

    if (stream !== this.latest.id) {
      // A late packet from before a page reload must not take the seat back. If such a packet did take it, the real
      // player gets it back once that old stream has been silent for a second.
      if (known && (this.#hearing || !hello || input.to <= known.newest)) return 'stale';
      if (!this.begin(stream, input.start)) return 'full';
      this.#known.delete(stream);
      this.#known.set(stream, this.latest);
      if (this.#known.size > REMEMBERED) this.#known.delete(this.#known.keys().next().value as number);
    }
    this.#silence = 0;
    this.#stats.roundTrip = input.roundTrip;
    return this.extend(input.changes, input.to, input.time) ? undefined : 'full';
  }
}

/** Makes a server's end of one player's connection. Keep it through reconnects and reloads. */
export function createReceiver<Of extends Definitions<NameOf<Of>>>(
  actions: Of,
  options: ReceiverOptions<NoInfer<Of>> = {},
): Receiver<Of> {
  shape(RECEIVER_RULES)(options, 'receiver options');
  return new SeatReceiver(new Format(actions, options.tickRate), actions, options);
}
