import type { OwnBytes } from '../replay/file/chunk.js';
import { Outbox } from './outbox.js';
import { limitCorrection } from './queue/regulator.js';
import type { RefusedSettings } from './settings.js';
import { smooth } from './stats.js';
import { writeInput } from './wire/input.js';
import { INPUT, newStreamId, PacketWriter } from './wire/packet.js';

/** In milliseconds. A server says something at least once a second. */
const QUIET_AFTER = 1500;
/** For how many ticks the time is kept at which each was made. */
const REMEMBERED = 1024;

/** What a server says of its queue for one player. `correction` is how much faster to run, in thousandths of the rate. */
export type QueueState = readonly [correction: number, depth: number, dryTicks: number, refusals: RefusedSettings[]];

/** An outbox whose other end is a server. It obeys what the server says, and notices when it says nothing. */
export abstract class Uplink extends Outbox {
  protected readonly stream = newStreamId();
  /** The last tick that was sent. */
  protected sent = 0;

  readonly #writer = new PacketWriter(this.format.fingerprint);
  // In milliseconds of play. With `update`, ticks differ in length, so a count of ticks would say nothing.
  readonly #madeAt = new Float64Array(REMEMBERED);
  #now = 0;
  #heardAt = 0;
  #tickLength = 0;
  #roundTrip = 0;

  get quiet(): boolean {
    return this.#now - this.#heardAt > QUIET_AFTER;
  }

  protected override ticked(length: number): void {
    this.#tickLength = length;
    this.#now += length;
    this.#madeAt[this.backlog.newest % REMEMBERED] = this.#now;
    if (this.quiet) this.stats.roundTrip = this.#now - this.#heardAt;
  }

  /** A packet with the ticks after `from`, up to `to` or as many as fit. */
  protected writePacket(from: number, to: number, hello: boolean): OwnBytes {
    const packet = this.#writer;
    packet.begin(INPUT, this.stream, hello);
    if (hello) packet.bytes(this.backlog.before);
    this.sent = writeInput(packet, this.backlog, from, to, this.stats.roundTrip);
    return packet.seal(this.stream);
  }

  /** The server has all ticks up to `tick`. */
  protected acknowledge(tick: number): void {
    const { backlog } = this;
    if (tick > backlog.taken && backlog.newest - tick < REMEMBERED && !this.quiet) {
      // The news came at some time since the last tick.
      const sample = this.#now + this.#tickLength / 2 - this.#madeAt[tick % REMEMBERED];
      this.#roundTrip = smooth(this.#roundTrip, sample);
    }
    this.#heardAt = this.#now;
    this.stats.roundTrip = this.#roundTrip;
    backlog.take(tick);
  }

  protected obey([correction, depth, dryTicks, refusals]: QueueState): void {
    this.speed = 1 + limitCorrection(correction / 1000);
    this.stats.depth = depth;
    this.stats.dryTicks = dryTicks;
    for (const refusal of refusals) this.settings.takeBack(refusal);
  }
}
