import type { Input } from '../core/input/input.js';
import type { Tickable } from '../core/loop/loop.js';
import { Outbox } from './outbox.js';
import { limitCorrection } from './queue/regulator.js';
import { type NetStats, smooth } from './stats.js';
import { endTicks, writeTicks } from './wire/changes.js';
import { ACCEPTED, ACK, INPUT, newStreamId, PacketReader, PacketWriter, type Receipt, refused } from './wire/packet.js';

/** A player's end of a connection to a server. It takes the input's place in `run` or `createLoop`. */
export interface Sender extends Tickable {
  /** The input's, a few percent faster or slower as the receiver asks. */
  readonly tickRate: number;
  /** `depth` and `dryTicks` are as the receiver last reported them. */
  readonly stats: NetStats;
  /** Ticks the input and keeps its snapshot until the receiver has it. Returns the snapshot. */
  tick(until?: number, all?: boolean): Uint8Array;
  /** The same for `input.update`, in a game with a variable timestep. */
  update(ms: number): Uint8Array;
  /** The ticks that are not yet acknowledged, oldest first, in under 1,200 bytes. The array is yours. */
  packet(): Uint8Array<ArrayBuffer>;
  /** Takes a packet from the receiver. It never throws. */
  receive(bytes: Uint8Array | ArrayBuffer): Receipt;
}

class InputSender extends Outbox implements Sender {
  readonly #stream = newStreamId();
  readonly #writer = new PacketWriter(this.format.fingerprint);
  readonly #reader = new PacketReader(this.format.fingerprint);
  /** The receiver has answered, so packets need not introduce the sender. */
  #known = false;
  /** In ticks. */
  #roundTrip = 0;
  #dryTicks = 0;

  readonly tick = (until?: number, all?: boolean): Uint8Array => this.keep(this.input.tick(until, all));

  readonly update = (ms: number): Uint8Array => this.keep(this.input.update(ms));

  readonly packet = (): Uint8Array<ArrayBuffer> => {
    const packet = this.#writer;
    const { before, changes, taken, newest } = this.backlog;
    packet.begin(INPUT, this.#known ? undefined : this.#stream);
    if (!this.#known) for (const byte of before) packet.byte(byte);
    packet.byte(Math.min(255, Math.round(this.#roundTrip)));
    packet.number(taken);
    const written = writeTicks(packet, before, changes, taken, newest);
    if (written < newest) {
      endTicks(packet);
      packet.number(newest - written);
    }
    return packet.seal(this.#stream);
  };

  readonly receive = (bytes: Uint8Array | ArrayBuffer): Receipt => {
    const packet = this.#reader;
    const backlog = this.backlog;
    const refusal = packet.open(bytes, ACK);
    if (refusal) return refused(refusal);
    if (packet.stream === 0) return this.#introduceAgain();
    const tick = packet.number();
    const correction = packet.signedByte() / 1000;
    const depth = packet.byte();
    const dryTicks = packet.byte();
    if (packet.broken || packet.stream !== this.#stream) return refused('junk');
    if (tick > backlog.newest) return refused('future');
    if (tick < backlog.taken) return ACCEPTED;

    this.#known = true;
    this.speed = 1 + limitCorrection(correction);
    this.stats.depth = depth;
    // Only the low byte travels. A step back is two packets out of order.
    const more = (dryTicks - this.#dryTicks) & 255;
    if (more < 224) {
      this.stats.dryTicks += more;
      this.#dryTicks = dryTicks;
    }
    if (tick > backlog.taken) {
      this.#roundTrip = smooth(this.#roundTrip, backlog.newest - tick);
      this.stats.roundTrip = (this.#roundTrip * 1000) / this.input.tickRate;
    }
    backlog.take(tick);
    return ACCEPTED;
  };

  /** The receiver hears nobody. It may be a new one, which knows nothing of this sender. */
  #introduceAgain(): Receipt {
    if (this.#known) this.settings.resend();
    this.#known = false;
    this.speed = 1;
    return ACCEPTED;
  }
}

/** Sends an input's snapshots to a receiver on a server, so that every press arrives once and in order. */
export function createSender(input: Input): Sender {
  return new InputSender(input);
}
