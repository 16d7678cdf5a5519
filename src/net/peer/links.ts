import type { OwnBytes } from '../../replay/file/chunk.js';
import { ErrorKeeper } from '../error-keeper.js';
import type { Format } from '../format.js';
import { newStreamId, PacketReader, type PacketRefusal, PacketWriter, PEER } from '../wire/packet.js';
import { PeerLink, toClockByte } from './link.js';

// The low bits of the flags that begin every packet between peers. Each type of packet may use the others.
const ECHOES = 1;
const IS_ANSWER = 2;

/** In a hello, in place of a seat. */
export const SPECTATOR = 15;
/** How many spectators one player serves. */
const MOST_SPECTATORS = 16;
/** In milliseconds. A spectator's link is forgotten after this long a silence. */
const FORGET_AFTER = 5000;
/** In milliseconds. A peer that has had no tick while this much time passed at another begins to answer packets. */
const ANSWER_AFTER = 64;

export interface LinksOptions {
  readonly seat: number;
  readonly players: number;
  /** Tells this match from the next one on the same connection. A spectator has 0, and watches any. */
  readonly match: number;
  readonly tickRate: number;
  send(seat: number, bytes: OwnBytes): void;
}

/** The start of a packet that has passed every check. The body is next in `Links.reader`. */
export interface PacketHead {
  readonly link: PeerLink;
  readonly type: number;
  readonly stream: number;
  readonly flags: number;
  readonly clock: number;
  readonly echo: number;
  readonly sameMatch: boolean;
  /** Its sender has lately heard this end's present stream, so the connection works both ways. */
  readonly hearsUs: boolean;
}

/** A peer's or a spectator's connections. It writes and reads the part that all their packets share. */
export class Links {
  readonly all = new Map<number, PeerLink>();
  readonly reader: PacketReader;
  /** In milliseconds. */
  readonly tickLength: number;
  now = 0;
  stream = newStreamId();
  /** Packets are being sent from `receive`, as answers. */
  answering = false;

  readonly #options: LinksOptions;
  readonly #writer: PacketWriter;
  readonly #errors: ErrorKeeper;

  constructor(format: Format, options: LinksOptions, errors: ErrorKeeper) {
    this.#options = options;
    this.#errors = errors;
    this.#writer = new PacketWriter(format.fingerprint);
    this.reader = new PacketReader(format.fingerprint);
    this.tickLength = 1000 / options.tickRate;
    for (let seat = 0; seat < options.players; seat++)
      if (seat !== options.seat) this.all.set(seat, new PeerLink(seat));
  }

  get seats(): number {
    return this.#options.players;
  }

  /** The links to the other players. */
  get players(): PeerLink[] {
    return [...this.all.values()].filter(({ seat }) => seat < this.#options.players);
  }

  tick(): void {
    this.now += this.tickLength;
    let slept = false;
    for (const link of this.all.values()) slept ||= link.asleep;
    for (const link of this.all.values()) {
      // A hidden tab's clock stands still, so what it heard long ago would pass for news.
      if (slept) link.forget();
      link.tick(this.tickLength);
      if (link.seat >= this.#options.players && link.silence > FORGET_AFTER) this.all.delete(link.seat);
    }
  }

  /** Goes on as a new stream, which tells the others that all they knew of this end is void. */
  renew(): void {
    this.stream = newStreamId();
    for (const link of this.all.values()) link.forget();
  }

  /** Sends a packet whose body `write` writes. Only one between two players of a party may be no hello. */
  send(link: PeerLink, type: number, flags: number, write: (packet: PacketWriter) => void, hello = true): void {
    const packet = this.#writer;
    const { seat, players, match } = this.#options;
    packet.begin(type, this.stream, hello);
    if (hello) {
      packet.byte((players << 4) | seat);
      packet.word(match);
      packet.word(link.heard ? link.stream : 0);
    }
    packet.byte(flags | (link.heard ? ECHOES : 0) | (this.answering ? IS_ANSWER : 0));
    packet.byte(toClockByte(this.now));
    packet.byte(link.heard ? link.echo : 0);
    write(packet);
    const bytes = packet.seal(this.stream);
    // A closed connection may throw, and the others still need their packets. If the game said so, it is no news.
    (link.closed ? new ErrorKeeper() : this.#errors).run(() => this.#options.send(link.seat, bytes));
  }

  /** Starts on a packet, and changes nothing. */
  open(seat: number, bytes: unknown): PacketHead | PacketRefusal {
    const packet = this.reader;
    const { players, match } = this.#options;
    const isSpectator = this.#options.seat !== SPECTATOR && Number.isSafeInteger(seat) && seat >= players;
    const link = this.all.get(seat) ?? (isSpectator ? new PeerLink(seat) : undefined);
    const refusal = packet.open(bytes, PEER);
    if (!link || refusal) return (link && refusal) || 'junk';
    const { type, hello, stream } = packet;
    if (hello ? packet.byte() !== ((players << 4) | (isSpectator ? SPECTATOR : seat)) : type !== PEER) return 'junk';
    // A reloaded page gets the packets that were meant for the page before it, until the others have heard it.
    if (!hello && (!stream || stream !== link.stream)) return link.stream || isSpectator ? 'junk' : 'future';
    if (link.heard && link.retired.includes(stream) && stream !== link.stream) return 'stale';
    if (!this.all.has(seat) && this.all.size >= players - 1 + MOST_SPECTATORS) return 'full';
    const sameMatch = !hello || packet.word() === match || isSpectator || !match;
    const hearsUs = !hello || packet.word() === this.stream;
    const [flags, clock, echo] = [packet.byte(), packet.byte(), packet.byte()];
    return packet.broken ? 'junk' : { link, type, stream, flags, clock, echo, sameMatch, hearsUs };
  }

  /** Counts a packet as heard. */
  accept({ link, stream, flags, clock, echo, hearsUs }: PacketHead): void {
    this.all.set(link.seat, link);
    if (stream !== link.stream) link.restart(stream);
    link.hear(clock, !!(flags & IS_ANSWER));
    link.hearsUs = hearsUs;
    if (hearsUs && flags & ECHOES) link.measure(echo, this.now, this.tickLength);
  }

  /**
   * A hidden tab runs no ticks, so it speaks only by answering. An answer gets none, or two hidden tabs would talk for
   * ever. A page that has not begun to tick is still loading, and is waited for.
   */
  mustAnswer({ link, flags }: PacketHead): boolean {
    return this.now > 0 && link.missed >= ANSWER_AFTER && !(flags & IS_ANSWER);
  }
}
