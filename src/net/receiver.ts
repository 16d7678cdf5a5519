import { shape } from '../core/check/rules.js';
import type { Definitions, NameOf } from '../core/definition.js';
import type { Reader } from '../core/reader/reader.js';
import type { OwnBytes } from '../replay/file/chunk.js';
import { Format } from './format.js';
import { Seat } from './queue/seat.js';
import { RECEIVER_RULES, type ReceiverOptions } from './receiver-options.js';
import { createStats, type NetStats } from './stats.js';
import type { StreamHead } from './wire/changes.js';
import { ROUND_TRIP_STEP, readInput } from './wire/input.js';
import { ACCEPTED, ACK, INPUT, PacketReader, PacketWriter, type Receipt, refused } from './wire/packet.js';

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

class SeatReceiver<Of extends Definitions> implements Receiver<Of> {
  readonly reader: Reader<Of>;

  readonly #format: Format;
  readonly #seat: Seat<Of>;
  readonly #incoming: PacketReader;
  readonly #outgoing: PacketWriter;
  readonly #stats = createStats();
  readonly #streams = new Map<number, StreamHead>();
  #stream = 0;
  /** Ticks since the last packet of that stream. */
  #silence = Infinity;

  constructor(actions: Of, options: ReceiverOptions<Of>) {
    this.#format = new Format(actions, options.tickRate);
    this.#seat = new Seat(this.#format, actions, options);
    this.reader = this.#seat.reader;
    this.#incoming = new PacketReader(this.#format.fingerprint);
    this.#outgoing = new PacketWriter(this.#format.fingerprint);
  }

  get depth(): number {
    return this.#seat.depth;
  }

  get target(): number {
    return this.#seat.regulator.target;
  }

  get dropped(): number {
    return this.#seat.dropped;
  }

  get present(): boolean {
    return this.#seat.present;
  }

  get stats(): NetStats {
    this.#stats.depth = this.#seat.depth;
    this.#stats.dryTicks = this.#seat.dryTicks;
    return this.#stats;
  }

  get #hearing(): boolean {
    return this.#silence <= this.reader.tickRate;
  }

  readonly receive = (bytes: Uint8Array | ArrayBuffer): Receipt => {
    const packet = this.#incoming;
    const refusal = packet.open(bytes, INPUT);
    if (refusal) return refused(refusal);
    const { stream, hello } = packet;
    const known = this.#streams.get(stream);
    // A sender that was talking to the receiver before this one says hello as soon as it gets an answer.
    if (!known && !hello) return this.#hearing ? refused('stale') : ACCEPTED;
    const before = hello ? new Uint8Array(this.#format.length).map(() => packet.byte()) : undefined;
    const roundTrip = packet.byte() * ROUND_TRIP_STEP;
    const input = readInput(packet, this.#format, known ?? { snapshot: before as Uint8Array });
    if (typeof input === 'string') return refused(input);
    const { changes, to, time } = input;
    const cursor = known ?? input.head;

    const seat = this.#seat;
    if (stream !== this.#stream) {
      // A late packet from before a page reload must not take the seat back. If such a packet did take it, the real
      // player gets it back once that old stream has been silent for a second.
      if (known && (this.#hearing || !hello || to <= known.tick)) return refused('stale');
      if (!seat.restart(cursor.snapshot)) return refused('full');
      this.#remember(stream, cursor);
    }
    this.#silence = 0;
    this.#stats.roundTrip = roundTrip;
    const shift = seat.newest - cursor.tick;
    seat.setClock(time + shift);
    if (to <= cursor.tick) return ACCEPTED;

    const fitting = Math.min(changes.length, seat.room);
    if (changes.length && !fitting) return refused('full');
    cursor.tick = fitting < changes.length ? changes[fitting - 1].tick : to;
    for (let i = 0; i < fitting; i++) {
      cursor.snapshot = changes[i].snapshot;
      changes[i].tick += shift;
      seat.push(changes[i]);
    }
    seat.newest = cursor.tick + shift;
    return ACCEPTED;
  };

  readonly next = (): Uint8Array => {
    this.#silence++;
    return this.#seat.next();
  };

  readonly packet = (): OwnBytes => {
    const packet = this.#outgoing;
    const seat = this.#seat;
    packet.begin(ACK, this.#stream, false);
    if (!this.#hearing) return packet.seal(0);
    packet.number((this.#streams.get(this.#stream) as StreamHead).tick);
    packet.byte(Math.round(seat.regulator.correction * 1000));
    packet.byte(Math.min(255, seat.depth));
    packet.byte(seat.dryTicks);
    for (const [action, asked, kept] of seat.refusals.values()) {
      if (!packet.hasRoom(asked.length + kept.length + 8)) break;
      packet.number(action);
      packet.text(asked);
      packet.text(kept);
    }
    return packet.seal(this.#stream);
  };

  #remember(stream: number, cursor: StreamHead): void {
    const streams = this.#streams;
    streams.delete(stream);
    streams.set(stream, cursor);
    if (streams.size > REMEMBERED) streams.delete(streams.keys().next().value as number);
    this.#stream = stream;
  }
}

/** Makes a server's end of one player's connection. Keep it through reconnects and reloads. */
export function createReceiver<Of extends Definitions<NameOf<Of>>>(
  actions: Of,
  options: ReceiverOptions<NoInfer<Of>> = {},
): Receiver<Of> {
  shape(RECEIVER_RULES)(options, 'receiver options');
  return new SeatReceiver(actions, options);
}
