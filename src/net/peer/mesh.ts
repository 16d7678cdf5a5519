import type { Format } from '../format.js';
import { limitCorrection } from '../queue/regulator.js';
import { smooth } from '../stats.js';
import { ACCEPTED, newStreamId, PacketReader, PacketWriter, PEER, type Receipt, refused } from '../wire/packet.js';
import { InputLog } from './log.js';
import { type Checksum, type Message, readMessage, writeMessage } from './message.js';

/**
 * In ticks. It exceeds the largest input delay plus prediction, so no honest peer is this far ahead of what it has
 * received.
 */
const WINDOW = 128;
/** The share by which a peer slows down for each tick that it is ahead of the others. */
const GAIN = 0.015;
/** A checksum goes with one packet in so many. */
const CHECKSUM_SPACING = 4;

/** What is known of another peer. */
export interface Remote {
  readonly seat: number;
  /** 0 until it has been heard. */
  stream: number;
  /** Ticks since then. */
  silence: number;
  /** As it last said: the newest tick that it has of each seat, the seats that it takes for gone, and a checksum. */
  readonly has: number[];
  gone: number;
  checksum: Checksum | undefined;
  /**
   * Moving averages, in ticks: each side's frame advantage (how far its input is ahead of what it has received), and
   * the round trip.
   */
  ourLead: number;
  theirLead: number;
  roundTrip: number;
  packets: number;
}

/** Keeps every seat's log in step with the other peers, and agrees with them on who has left and when. */
export class Mesh {
  readonly logs: readonly InputLog[];
  /** The others that are still listened to. Replaced and never edited. */
  remotes: readonly Remote[];

  readonly #seat: number;
  readonly #format: Format;
  readonly #stream = newStreamId();
  readonly #writer: PacketWriter;
  readonly #reader: PacketReader;
  /** A bit for each seat that is not listened to any more. */
  #gone = 0;

  constructor(format: Format, seat: number, players: number) {
    this.#seat = seat;
    this.#format = format;
    this.#writer = new PacketWriter(format.fingerprint);
    this.#reader = new PacketReader(format.fingerprint);
    this.logs = Array.from({ length: players }, () => new InputLog(format.idle()));
    const start = { stream: 0, silence: 0, gone: 0, ourLead: 0, theirLead: 0, roundTrip: 0, packets: 0 };
    this.remotes = this.logs
      .map((_, other) => ({ ...start, seat: other, has: Array(players).fill(0), checksum: undefined }))
      .filter((remote) => remote.seat !== seat);
  }

  /** The last tick of which every seat's snapshot is known. */
  get final(): number {
    let tick = Infinity;
    for (const log of this.logs) tick = Math.min(tick, log.final);
    return tick;
  }

  /**
   * Time sync: the fraction by which to speed up. Both leads include the latency, so half their difference is the clock
   * offset.
   */
  get correction(): number {
    let behind = 0;
    for (const { ourLead, theirLead } of this.remotes) behind += (theirLead - ourLead) / 2 / this.remotes.length;
    return limitCorrection(behind * GAIN);
  }

  packetFor(remote: Remote, latest: Checksum | undefined): Uint8Array<ArrayBuffer> {
    const packet = this.#writer;
    const from = this.#seat;
    const hello = !remote.has[from];
    packet.begin(PEER, hello ? this.#stream : undefined);
    if (hello) packet.byte(this.#introduction(from));
    const checksum = remote.packets++ % CHECKSUM_SPACING ? undefined : latest;
    writeMessage(packet, { from, to: remote.seat, gone: this.#gone, checksum }, this.logs, remote.has);
    remote.ourLead = smooth(remote.ourLead, this.logs[from].tick - this.logs[remote.seat].tick);
    return packet.seal(this.#stream);
  }

  receive(seat: number, bytes: unknown): Receipt {
    const packet = this.#reader;
    const remote = this.remotes.find((other) => other.seat === seat);
    if (!remote) return refused(Number.isInteger(seat) && this.logs[seat] && seat !== this.#seat ? 'stale' : 'junk');
    const refusal = packet.open(bytes, PEER);
    if (refusal) return refused(refusal);
    if (packet.hello ? packet.byte() !== this.#introduction(seat) : packet.stream !== remote.stream || !remote.stream) {
      return refused('junk');
    }
    // A reloaded page has lost the world, so it cannot take its seat again.
    if (remote.stream && packet.stream !== remote.stream) return refused('stale');
    const message = readMessage(packet, this.#format, seat, this.logs);
    if (message?.to !== this.#seat || !this.#isHonest(message)) return refused('junk');
    if (this.#isAhead(message)) return refused('future');
    remote.stream = packet.stream;
    this.#accept(remote, message);
    return ACCEPTED;
  }

  /** Counts a tick of silence from everyone, and gives up on those that have been silent for `timeout` ticks. */
  listen(timeout: number): void {
    let silent = 0;
    let unclear = false;
    for (const remote of this.remotes) {
      if (++remote.silence > timeout) silent |= 1 << remote.seat;
      else unclear ||= remote.silence > timeout / 2;
    }
    // If this peer's own connection fails, all others go silent at slightly different times. It must not report the
    // first as gone to the rest, so it waits while any other is half way to the timeout.
    if (!unclear) this.drop(silent);
  }

  /** Stops listening to these seats. From now on their ticks come only by way of the others. */
  drop(seats: number): void {
    if (!(seats & ~this.#gone)) return;
    this.#gone |= seats;
    this.remotes = this.remotes.filter((remote) => !(seats & (1 << remote.seat)));
  }

  /**
   * Returns a seat whose last tick is now agreed, or -1. A leaver's last packets may have reached only one peer, which
   * may have confirmed them. So they are relayed, until all remaining peers have dropped the seat and have the same
   * ticks of it.
   */
  settle(): number {
    for (let seat = 0; this.#gone >> seat; seat++) {
      const log = this.logs[seat];
      if (!(this.#gone & (1 << seat)) || log.left) continue;
      if (this.remotes.some((remote) => remote.gone !== this.#gone || remote.has[seat] !== log.tick)) continue;
      log.leave();
      return seat;
    }
    return -1;
  }

  /** Forgets the ticks up to `confirmed` that all the others have too. */
  forget(confirmed: number): void {
    for (let seat = 0; seat < this.logs.length; seat++) {
      let tick = confirmed;
      for (const { has } of this.remotes) tick = Math.min(tick, has[seat]);
      this.logs[seat].forget(tick);
    }
  }

  #introduction(seat: number): number {
    return (this.logs.length << 4) | seat;
  }

  /** A peer that ran on without acknowledging would make the logs grow. */
  #isHonest({ from, gone, has }: Message): boolean {
    return !(gone & (1 << this.#seat)) && has.every((tick, seat) => gone & (1 << seat) || has[from] - tick <= WINDOW);
  }

  #isAhead({ has, stretches }: Message): boolean {
    const { tick } = this.logs[this.#seat];
    if (has[this.#seat] > tick || Math.max(...has) > tick + WINDOW) return true;
    return stretches.some(({ seat, from }) => from > this.logs[seat].tick);
  }

  #accept(remote: Remote, { from, gone, has, checksum, stretches }: Message): void {
    const seat = this.#seat;
    remote.silence = 0;
    if (has[from] >= remote.has[from]) remote.theirLead = smooth(remote.theirLead, has[from] - has[seat]);
    if (has[seat] > remote.has[seat]) remote.roundTrip = smooth(remote.roundTrip, this.logs[seat].tick - has[seat]);
    for (const [other, tick] of has.entries()) remote.has[other] = Math.max(remote.has[other], tick);
    if (checksum && checksum.tick > (remote.checksum?.tick ?? -1)) remote.checksum = checksum;
    remote.gone |= gone;
    this.drop(gone);
    for (const stretch of stretches) {
      const log = this.logs[stretch.seat];
      if (log.left) continue;
      for (const change of stretch.changes) log.push(change);
      log.tick = Math.max(log.tick, stretch.to);
    }
  }
}
