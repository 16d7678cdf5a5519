import type { Admission } from '../changed-tick.js';
import type { Format } from '../format.js';
import { limitCorrection } from '../queue/regulator.js';
import { smooth } from '../stats.js';
import { type PacketRefusal, PEER } from '../wire/packet.js';
import { Repeats } from '../wire/repeats.js';
import type { PeerLink } from './link.js';
import type { Links, PacketHead } from './links.js';
import type { InputLog } from './log.js';
import { type Checksum, flagsOf, type Message, readMessage, writeMessage } from './message.js';
import { DROPPED, LEFT, PLAYING, phaseOf, seatsIn } from './term.js';

/**
 * In ticks. It exceeds the largest input delay plus prediction, so no honest peer is this far ahead of what it has
 * received.
 */
const WINDOW = 128;
/** The share by which a peer slows down for each tick that it is ahead of the others. */
const GAIN = 0.015;
/** A checksum goes with one packet in so many. */
const CHECKSUM_SPACING = 4;

/** What is known of another player of the party. */
export interface Remote {
  readonly seat: number;
  readonly link: PeerLink;
  /** The stream that has the seat, or 0 until it has been heard. */
  stream: number;
  /** It has acknowledged a tick, so packets to it need not be hellos. */
  greeted: boolean;
  /** Ticks since its last input. */
  silence: number;
  /** As it last said: the newest tick that it has of each seat, each seat's term, and a checksum. */
  readonly has: number[];
  readonly terms: number[];
  checksum: Checksum | undefined;
  /** Moving averages of each side's frame advantage: by how many ticks its input is ahead of what it has received. */
  ourLead: number;
  theirLead: number;
  packets: number;
  readonly repeats: Repeats;
}

/** A party of peers that play together. It keeps every seat's log in step, and agrees on who has left and when. */
export class Mesh {
  readonly logs: readonly InputLog[];
  readonly terms: number[];
  /** The others that play. Replaced and never edited. */
  remotes: readonly Remote[] = [];
  /** The others have ended a seat's input before a tick that this peer has of it, so their world is another. */
  outOfStep = false;

  readonly #seat: number;
  readonly #format: Format;
  readonly #links: Links;

  /** All the `logs` stand at the same tick, which every player has. */
  constructor(format: Format, links: Links, seat: number, logs: readonly InputLog[], terms: readonly number[]) {
    this.#seat = seat;
    this.#format = format;
    this.#links = links;
    this.logs = logs;
    this.terms = [...terms];
    const { tick } = logs[seat];
    for (const [other, term] of terms.entries()) {
      if (phaseOf(term) === LEFT) logs[other].leave();
      if (phaseOf(term) === PLAYING && other !== seat) this.#add(other, 0, tick);
    }
  }

  /** A bit for each seat that plays. */
  get seats(): number {
    return seatsIn(PLAYING, this.terms);
  }

  get settled(): boolean {
    return !seatsIn(DROPPED, this.terms);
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

  remoteAt(seat: number): Remote | undefined {
    return this.remotes.find((remote) => remote.seat === seat);
  }

  send(remote: Remote, latest: Checksum | undefined): void {
    const from = this.#seat;
    const terms = this.remotes.length + 1 < this.logs.length ? this.terms : undefined;
    const checksum = remote.packets++ % CHECKSUM_SPACING ? undefined : latest;
    const status = { from, to: remote.seat, terms, checksum };
    if (this.#bothPlay(remote))
      remote.ourLead = smooth(remote.ourLead, this.logs[from].tick - this.logs[remote.seat].tick);
    const { link, greeted, repeats } = remote;
    const { changes, tick } = this.logs[from];
    const has = [...remote.has];
    has[from] = repeats.start(changes, has[from], tick);
    this.#links.send(link, PEER, flagsOf(status), (packet) => writeMessage(packet, status, this.logs, has), !greeted);
  }

  receive(remote: Remote, { flags, stream }: PacketHead): PacketRefusal | undefined {
    const message = readMessage(this.#links.reader, flags, this.#format, remote.seat, this.logs);
    if (message?.to !== this.#seat || !this.#isHonest(message)) return 'junk';
    if (this.#isAhead(message)) return 'future';
    remote.stream = stream;
    this.#accept(remote, message);
    return undefined;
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
    if (!(seats & this.seats)) return;
    for (const { seat } of this.remotes) if (seats & (1 << seat)) this.terms[seat]++;
    this.remotes = this.remotes.filter((remote) => !(seats & (1 << remote.seat)));
  }

  /**
   * Ends the logs of dropped seats. A leaver's last packets may have reached only one peer, which may have confirmed
   * them. So they are passed on, until all who remain have dropped the same seats and have the same ticks of this one.
   */
  settle(): void {
    const { terms, remotes } = this;
    for (let seat = 0; seat < terms.length; seat++) {
      if (phaseOf(terms[seat]) !== DROPPED) continue;
      const log = this.logs[seat];
      const first = remotes.find((remote) => remote.terms[seat] === terms[seat] + 1);
      const agrees = (remote: Remote): boolean =>
        remote.has[seat] === log.tick &&
        terms.every((term, other) => phaseOf(term) !== DROPPED || remote.terms[other] >= term);
      // Only a peer that has just joined can have more, since `first` did not yet know that it had to ask it.
      if (first && first.has[seat] < log.tick) this.outOfStep = true;
      if (first ? first.has[seat] !== log.tick : !remotes.every(agrees)) continue;
      log.leave();
      terms[seat]++;
    }
  }

  /** Whether every player knows that `seat` is free, with no other departure or admission under way. */
  isFree(seat: number, confirmed: number): boolean {
    const { terms, logs } = this;
    const agrees = (remote: Remote): boolean =>
      terms.every((term, other) => phaseOf(term) === PLAYING || remote.terms[other] === term);
    const past = logs.every(({ left, tick, changes }) =>
      left ? tick < confirmed : !changes.some((change) => change.admission && change.tick > confirmed),
    );
    return logs[seat].left && this.settled && past && this.remotes.every(agrees);
  }

  /** Carries out an admission on the confirmed `tick`. Gives false if another has taken the seat first. */
  admit({ seat, term, stream, lead }: Admission, tick: number): boolean {
    if (!this.logs[seat]?.left || term !== this.terms[seat] + 1 || lead > WINDOW) return false;
    this.terms[seat] = term;
    this.logs[seat].reopen(tick + lead);
    this.#add(seat, stream, tick);
    return true;
  }

  /** Forgets a seat's ticks up to `tick`, as far as all the others have them too. */
  forget(seat: number, tick: number): void {
    let common = tick;
    for (const { has } of this.remotes) common = Math.min(common, has[seat]);
    this.logs[seat].forget(common);
  }

  #add(seat: number, stream: number, tick: number): void {
    const link = this.#links.all.get(seat) as PeerLink;
    const [has, terms] = [tick, 0].map((value) => this.logs.map(() => value));
    const start = { greeted: false, silence: 0, checksum: undefined, ourLead: 0, theirLead: 0, packets: 0 };
    this.remotes = [...this.remotes, { ...start, seat, link, stream, has, terms, repeats: new Repeats() }];
  }

  /** The empty ticks of a returning player are known early, and say nothing about its clock. */
  #bothPlay({ seat, has }: Remote): boolean {
    const [ours, theirs] = [this.logs[this.#seat].emptyUntil, this.logs[seat].emptyUntil];
    return (!ours || has[this.#seat] > ours) && (!theirs || this.logs[seat].tick > theirs);
  }

  /** A peer that ran on without acknowledging would make the logs grow. */
  #isHonest({ from, terms, has }: Message): boolean {
    return has.every((tick, seat) => phaseOf(terms?.[seat] ?? PLAYING) !== PLAYING || has[from] - tick <= WINDOW);
  }

  #isAhead({ has }: Message): boolean {
    const { tick } = this.logs[this.#seat];
    return has[this.#seat] > tick || Math.max(...has) > tick + 2 * WINDOW;
  }

  #accept(remote: Remote, { from, terms, has, checksum, stretches }: Message): void {
    const seat = this.#seat;
    remote.silence = 0;
    remote.greeted ||= has[seat] > remote.has[seat];
    if (has[from] >= remote.has[from] && this.#bothPlay(remote)) {
      remote.theirLead = smooth(remote.theirLead, has[from] - has[seat]);
    }
    for (const [other, tick] of has.entries()) remote.has[other] = Math.max(remote.has[other], tick);
    if (checksum && checksum.tick > (remote.checksum?.tick ?? -1)) remote.checksum = checksum;
    for (const [other, term] of terms?.entries() ?? []) {
      remote.terms[other] = Math.max(remote.terms[other], term);
      if (term > this.terms[other] && phaseOf(term) !== PLAYING) this.drop(1 << other);
    }
    for (const stretch of stretches) {
      const log = this.logs[stretch.seat];
      // The sender may be a tick or two ahead or behind, where the seat's player is another.
      const ahead = (terms?.[stretch.seat] ?? 0) - this.terms[stretch.seat];
      const sameStay = stretch.seat === from || ahead === 0 || ahead === 1;
      if (sameStay && !log.left && stretch.from <= log.tick) log.extend(stretch);
    }
  }
}
