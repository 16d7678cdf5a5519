import { limitCorrection } from '../queue/regulator.js';
import { smooth } from '../stats.js';
import type { PacketRefusal } from '../wire/packet.js';
import { Repeats } from '../wire/repeats.js';
import type { PeerLink } from './link.js';
import type { Links } from './links.js';
import { type SeatLog, seatsWhere } from './log.js';
import type { Checksum } from './match.js';
import { followDrops, type Message, type Wanted } from './message.js';

/**
 * In ticks. It exceeds the largest input delay plus prediction, so no honest peer is this far ahead of what it has
 * received.
 */
const WINDOW = 128;
/** The share by which a peer slows down for each tick that it is ahead of the others. */
const GAIN = 0.015;

/** What is known of another player of the party, since the later of the two was let in. */
export class Remote {
  readonly link: PeerLink;
  readonly log: SeatLog;
  readonly admittedAt: number;
  /** The newest tick that it has acknowledged of each seat. */
  has: readonly number[];
  /** Its last message to arrive, and its newest checksum. */
  said: Message | undefined;
  checksum: Checksum | undefined;
  /** Ticks since that message. */
  silence = 0;
  /** Moving averages of each side's frame advantage: by how many ticks its input is ahead of what it has received. */
  ourLead = 0;
  theirLead = 0;
  packets = 0;
  readonly repeats = new Repeats();

  constructor(link: PeerLink, logs: readonly SeatLog[], own: SeatLog) {
    this.link = link;
    this.log = logs[link.seat];
    this.admittedAt = this.log.admittedAt;
    this.has = logs.map(() => Math.max(this.admittedAt, own.admittedAt));
  }
}

/** The players of a party. It keeps every seat's log in step, and agrees on the last tick of one that leaves. */
export class Mesh {
  readonly own: SeatLog;
  /** This peer's newest tick when it last seemed to be in a hidden tab. */
  hiddenAt = -1;

  readonly #links: Links;
  readonly #logs: readonly SeatLog[];
  /** By seat. */
  readonly #remotes: Remote[] = [];

  constructor(links: Links, logs: readonly SeatLog[]) {
    this.#links = links;
    this.#logs = logs;
    this.own = logs[links.seat];
  }

  /** The others that play. */
  get remotes(): Remote[] {
    return this.#links.players.flatMap((link) => this.remoteAt(link) ?? []);
  }

  /** A bit for each seat that plays. */
  get seats(): number {
    return seatsWhere(this.#logs, 'plays');
  }

  /** To the slowest of them. */
  get roundTrip(): number {
    return Math.max(0, ...this.remotes.map(({ link }) => link.roundTrip));
  }

  /**
   * Time sync: the fraction by which to speed up. Both leads include the latency, so half their difference is the clock
   * offset.
   */
  get correction(): number {
    const { remotes } = this;
    let behind = 0;
    for (const { ourLead, theirLead } of remotes) behind += (theirLead - ourLead) / 2 / remotes.length;
    return limitCorrection(behind * GAIN);
  }

  /**
   * The last of its own ticks that this peer may confirm. After a time in a hidden tab it may have been dropped, and does
   * not know yet. So it goes only by what all have acknowledged, until that includes a later tick.
   */
  get safeUntil(): number {
    const acknowledged = Math.min(...this.remotes.map(({ has }) => has[this.#links.seat]));
    return acknowledged > this.hiddenAt ? Infinity : acknowledged;
  }

  remoteAt(link: PeerLink): Remote | undefined {
    const log = this.#logs[link.seat];
    if (!log?.plays) return undefined;
    if (this.#remotes[link.seat]?.admittedAt !== log.admittedAt) {
      this.#remotes[link.seat] = new Remote(link, this.#logs, this.own);
    }
    return this.#remotes[link.seat];
  }

  /** What goes in the next packet to `remote`: this peer's ticks, and those that it lacks of seats that do not play. */
  ticksFor(remote: Remote): Wanted[] {
    const { own } = this;
    const { has, log, repeats } = remote;
    if (this.#bothPlay(remote)) remote.ourLead = smooth(remote.ourLead, own.newest - log.newest);
    return this.#logs.flatMap((other, seat): Wanted[] => {
      if (other === own) return [[seat, repeats.start(own, has[seat])]];
      return !other.plays && has[seat] < other.newest ? [[seat, has[seat]]] : [];
    });
  }

  receive(remote: Remote, message: Message): PacketRefusal | undefined {
    const { seats, has, checksum, ticks } = message;
    const [from, to] = [remote.link.seat, this.#links.seat];
    // A peer that ran on without acknowledging would make the logs grow.
    if (has.some((tick, seat) => seats & (1 << seat) && has[from] - tick > WINDOW)) return 'junk';
    if (has[to] > this.own.newest || Math.max(...has) > this.own.newest + 2 * WINDOW) return 'future';

    if (has[from] >= remote.has[from] && this.#bothPlay(remote)) {
      remote.theirLead = smooth(remote.theirLead, has[from] - has[to]);
    }
    remote.log.stream = remote.link.stream;
    remote.said = message;
    remote.silence = 0;
    remote.has = has.map((tick, seat) => Math.max(tick, remote.has[seat]));
    if (checksum && checksum[0] > (remote.checksum?.[0] ?? -1)) remote.checksum = checksum;
    followDrops(this.#logs, message);
    // A host may still be sending all seats' ticks. Only those of a leaver count from another than its own player.
    for (const [seat, list] of ticks) {
      const log = this.#logs[seat];
      if (seat === from || log.leaving) log.extend(list);
    }
    return undefined;
  }

  /** Counts a tick of silence from everyone, and gives up on those that have been silent for `timeout` ticks. */
  listen(timeout: number): void {
    const { remotes } = this;
    for (const remote of remotes) remote.silence++;
    // If this peer's own connection fails, all others go silent at slightly different times. It must not report the
    // first as gone to the rest, so it waits while any other is half way to the timeout.
    const quiet = remotes.filter(({ silence }) => silence > timeout / 2);
    if (quiet.every(({ silence }) => silence > timeout)) for (const { log } of quiet) log.drop();
  }

  /**
   * Ends the logs of dropped seats. A leaver's last packets may have reached only one peer, which may have confirmed
   * them. So they are passed on, until all who remain listen to just one another and have the same ticks of this seat.
   */
  settle(): void {
    for (const [seat, log] of this.#logs.entries()) {
      const agrees = ({ said }: Remote): boolean => said?.seats === this.seats && said.has[seat] === log.newest;
      if (log.leaving && this.remotes.every(agrees)) log.leave();
    }
  }

  /** The empty ticks of a returning player are known early, and say nothing about its clock. */
  #bothPlay({ has, log }: Remote): boolean {
    const [ours, theirs] = [this.own.emptyUntil, log.emptyUntil];
    return (!ours || has[this.#links.seat] > ours) && (!theirs || log.newest > theirs);
  }
}
