import { ErrorKeeper } from '../error-keeper.js';
import { newStreamId, openPacket, type Packet, type PacketRefusal, PacketWriter, PEER } from '../wire/packet.js';
import { PeerLink, toClockByte } from './link.js';
import type { Rules } from './timeline.js';

// Besides a player's message, which is `PEER`, there are a piece of a world and the three things that a guest says.
export const WORLD = 4;
export const WANTS_WORLD = 5;
export const WANTS_TICKS = 6;
export const IS_THERE = 7;

// Every packet between peers begins with flags. The low five bits belong to its type, and the next two are its receiver.
const TO_SHIFT = 5;
const IS_ANSWER = 128;

/** In a hello, in place of a seat. */
const SPECTATOR = 15;
/** How many spectators one player serves. */
const MOST_SPECTATORS = 16;
/** In milliseconds. A spectator's link is forgotten after this long a silence. */
const FORGET_AFTER = 5000;

/** A packet that has passed every check. The rest of its `body` depends on its type. */
export interface PeerPacket extends Packet {
  readonly link: PeerLink;
  readonly flags: number;
  readonly isAnswer: boolean;
}

/** A peer's or a spectator's connections. It writes and reads the part that all their packets share. */
export class Links {
  /** Those to the other players, and those together with the spectators'. */
  readonly players: readonly PeerLink[];
  readonly all: Map<number, PeerLink>;
  readonly seat: number;
  /** In milliseconds. */
  readonly tickLength: number;
  now = 0;
  stream = newStreamId();
  /** Packets are being sent from `receive`, as answers. */
  answering = false;

  readonly #rules: Rules<unknown>;
  readonly #match: number;
  readonly #writer: PacketWriter;

  /** `match` tells this match from the next one on the same connection. A spectator has 0, and watches any. */
  constructor(rules: Rules<unknown>, match: number) {
    const { format, options } = rules;
    this.#rules = rules;
    this.#match = match;
    this.#writer = new PacketWriter(format.fingerprint);
    this.seat = options.seat ?? SPECTATOR;
    this.tickLength = 1000 / format.tickRate;
    const seats = [...Array(options.players).keys()];
    this.players = seats.filter((seat) => seat !== this.seat).map((seat) => new PeerLink(seat));
    this.all = new Map(this.players.map((link) => [link.seat, link]));
  }

  tick(): void {
    this.now += this.tickLength;
    const links = [...this.all.values()];
    const slept = links.some((link) => link.asleep);
    for (const link of links) {
      // A hidden tab's clock stands still, so what it heard long ago would pass for news.
      if (slept) link.forget();
      link.tick(this.tickLength);
      if (link.silence > FORGET_AFTER && !this.players.includes(link)) this.all.delete(link.seat);
    }
  }

  /** Goes on as a new stream, which tells the others that all they knew of this end is void. */
  renew(): void {
    this.stream = newStreamId();
    for (const link of this.all.values()) link.forget();
  }

  /** Whether to send to a link that gets a packet every so many milliseconds. */
  isDue(link: PeerLink, every: number): boolean {
    return this.answering || link.sinceSent >= every;
  }

  /** Sends a packet whose body `write` writes. Only one between two players of a party may be no hello. */
  send(link: PeerLink, type: number, flags: number, write: (packet: PacketWriter) => void, hello = true): void {
    const packet = this.#writer;
    const { options, errors } = this.#rules;
    packet.begin(type, this.stream, hello);
    if (hello) {
      packet.byte((options.players << 4) | this.seat);
      packet.word(this.#match);
      packet.word(link.heard ? link.stream : 0);
    }
    packet.byte(flags | ((link.seat & 3) << TO_SHIFT) | (this.answering ? IS_ANSWER : 0));
    packet.byte(toClockByte(this.now));
    packet.byte(link.echo);
    write(packet);
    link.sinceSent = 0;
    const bytes = packet.seal(this.stream);
    // A closed connection may throw, and the others still need their packets. If the game said so, it is no news.
    (link.closed ? new ErrorKeeper() : errors).run(() => options.send(link.seat, bytes));
  }

  /**
   * Checks a packet and counts it as heard. One from a match with other data is stale, unless it is a message from the
   * page that `plays` in that seat here.
   */
  open(seat: number, bytes: unknown, plays?: (stream: number) => boolean): PeerPacket | PacketRefusal {
    const { players } = this.#rules.options;
    const isSpectator = this.seat !== SPECTATOR && Number.isSafeInteger(seat) && seat >= players;
    const link = this.all.get(seat) ?? (isSpectator && new PeerLink(seat));
    if (!link) return 'junk';
    const packet = openPacket(bytes, PEER, this.#rules.format.fingerprint);
    if (typeof packet === 'string') return packet;
    const { type, hello, stream, body } = packet;
    if (hello ? body.byte() !== ((players << 4) | (isSpectator ? SPECTATOR : seat)) : type !== PEER) return 'junk';
    // A reloaded page gets the packets that were meant for the page before it, until the others have heard it.
    if (!hello && (!stream || stream !== link.stream)) return link.stream || isSpectator ? 'junk' : 'future';
    if (link.isRetired(stream)) return 'stale';
    if (!this.all.has(seat) && this.all.size >= this.players.length + MOST_SPECTATORS) return 'full';
    const sameMatch = !hello || body.word() === this.#match || isSpectator || !this.#match;
    const hearsUs = !hello || body.word() === this.stream;
    const [flags, clock, echo] = [body.byte(), body.byte(), body.byte()];
    const isForAnother = type === PEER && this.seat !== SPECTATOR && ((flags >> TO_SHIFT) & 3) !== this.seat;
    if (body.broken || isForAnother) return 'junk';
    if (!sameMatch && !(type === PEER && flags & (1 << this.seat) && plays?.(stream))) return 'stale';

    const isAnswer = flags >= IS_ANSWER;
    this.all.set(seat, link);
    link.hear(stream, clock, isAnswer, hearsUs);
    if (hearsUs) link.measure(echo, isAnswer, this.now, this.tickLength);
    return { ...packet, link, flags, isAnswer };
  }
}
