import type { Input } from '../core/input/input.js';
import type { Tickable } from '../core/loop/loop.js';
import type { OwnBytes } from '../replay/file/chunk.js';
import type { RefusedSettings } from './settings.js';
import type { NetStats } from './stats.js';
import { Uplink } from './uplink.js';
import { ACK, openPacket, type PacketRefusal, type Receipt, toReceipt } from './wire/packet.js';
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
  readonly #repeats = new Repeats();
  /** The receiver has answered, so packets need not introduce the sender. */
  #known = false;

  readonly tick = (until?: number, all?: boolean): Uint8Array => this.tickInput(until, all);

  readonly update = (ms: number): Uint8Array => this.updateInput(ms);

  readonly packet = (): OwnBytes => {
    const { backlog } = this;
    const start = this.#repeats.start(backlog, backlog.taken);
    return this.writePacket(this.#known ? start : backlog.taken, backlog.newest, !this.#known);
  };

  readonly receive = (bytes: Uint8Array | ArrayBuffer): Receipt => toReceipt(this.#read(bytes));

  #read(bytes: unknown): PacketRefusal | undefined {
    const { backlog } = this;
    const packet = openPacket(bytes, ACK, this.format.fingerprint);
    if (typeof packet === 'string') return packet;
    const { stream, body } = packet;
    if (!stream) {
      // The receiver hears nobody. It may be a new one, which knows nothing of this sender.
      if (this.#known) this.settings.resend();
      this.#known = false;
      this.speed = 1;
      return undefined;
    }
    const [tick, correction, depth, dryByte] = [body.number(), (body.byte() << 24) >> 24, body.byte(), body.byte()];
    const refusals: RefusedSettings[] = [];
    while (!body.done) refusals.push([body.number(), body.text(), body.text()]);
    if (body.broken || stream !== this.stream) return 'junk';
    if (tick > backlog.newest) return 'future';
    if (tick < backlog.taken) return undefined;

    this.#known = true;
    // Only the low byte travels. A step back is two packets out of order.
    const more = (dryByte - this.stats.dryTicks) & 255;
    // The same tick again says nothing of whether the receiver still gets packets.
    if (tick > backlog.taken) this.acknowledge(tick);
    this.obey([correction, depth, this.stats.dryTicks + (more < 224 ? more : 0), refusals]);
    return undefined;
  }
}

/** Sends an input's snapshots to a receiver on a server, so that every press arrives once and in order. */
export function createSender(input: Input): Sender {
  return new InputSender(input);
}
