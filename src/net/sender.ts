import type { Input } from '../core/input/input.js';
import type { Tickable } from '../core/loop/loop.js';
import type { OwnBytes } from '../replay/file/chunk.js';
import type { RefusedSettings } from './settings.js';
import type { NetStats } from './stats.js';
import { Uplink } from './uplink.js';
import { ROUND_TRIP_STEP, writeInput } from './wire/input.js';
import { ACCEPTED, ACK, INPUT, newStreamId, PacketReader, PacketWriter, type Receipt, refused } from './wire/packet.js';
import { Repeats } from './wire/repeats.js';

/** A player's end of a connection to a server. It takes the input's place in `run` or `createLoop`. */
export interface Sender extends Tickable {
  /** The input's, a few percent faster or slower as the receiver asks. */
  readonly tickRate: number;
  /** The receiver has acknowledged nothing for 1.5 s, whether or not the socket is open. */
  readonly quiet: boolean;
  /** `depth` and `dryTicks` are as the receiver last reported them. */
  readonly stats: NetStats;
  /** Ticks the input and keeps its snapshot until the receiver has it. Returns the snapshot. */
  tick(until?: number, all?: boolean): Uint8Array;
  /** The same for `input.update`, in a game with a variable timestep. */
  update(ms: number): Uint8Array;
  /** Ticks that are not yet acknowledged, oldest first, in under 1,200 bytes. The array is yours. */
  packet(): OwnBytes;
  /** Takes a packet from the receiver. It never throws. */
  receive(bytes: Uint8Array | ArrayBuffer): Receipt;
}

class InputSender extends Uplink implements Sender {
  readonly #stream = newStreamId();
  readonly #writer = new PacketWriter(this.format.fingerprint);
  readonly #reader = new PacketReader(this.format.fingerprint);
  readonly #repeats = new Repeats();
  /** The receiver has answered, so packets need not introduce the sender. */
  #known = false;
  #dryTicks = 0;

  readonly tick = (until?: number, all?: boolean): Uint8Array => this.tickInput(until, all);

  readonly update = (ms: number): Uint8Array => this.updateInput(ms);

  readonly packet = (): OwnBytes => {
    const packet = this.#writer;
    const { backlog } = this;
    packet.begin(INPUT, this.#stream, !this.#known);
    if (!this.#known) packet.bytes(backlog.before);
    packet.byte(Math.min(255, Math.round(this.stats.roundTrip / ROUND_TRIP_STEP)));
    const start = this.#repeats.start(backlog.changes, backlog.taken, backlog.newest);
    writeInput(packet, backlog, this.#known ? start : backlog.taken, backlog.newest);
    return packet.seal(this.#stream);
  };

  readonly receive = (bytes: Uint8Array | ArrayBuffer): Receipt => {
    const packet = this.#reader;
    const { backlog } = this;
    const refusal = packet.open(bytes, ACK);
    if (refusal) return refused(refusal);
    if (packet.stream === 0) return this.#introduceAgain();
    const tick = packet.number();
    const correction = packet.signedByte();
    const depth = packet.byte();
    const dryByte = packet.byte();
    const refusals: RefusedSettings[] = [];
    while (!packet.done) refusals.push([packet.number(), packet.text(), packet.text()]);
    if (packet.broken || packet.stream !== this.#stream) return refused('junk');
    if (tick > backlog.newest) return refused('future');
    if (tick < backlog.taken) return ACCEPTED;

    this.#known = true;
    // Only the low byte travels. A step back is two packets out of order.
    const more = (dryByte - this.#dryTicks) & 255;
    if (more < 224) this.#dryTicks += more;
    // The same tick again says nothing of whether the receiver still gets packets.
    if (tick > backlog.taken) this.acknowledge(tick);
    this.obey({ correction, depth, dryTicks: this.#dryTicks, refusals });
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
