import { type PacketRefusal, PEER } from '../wire/packet.js';
import { Host } from './host.js';
import type { PeerLink } from './link.js';
import { type Links, type PeerPacket, WORLD } from './links.js';
import { seatsWhere } from './log.js';
import type { Match } from './match.js';
import { Mesh, type Remote } from './mesh.js';
import { readMessage, sendMessage } from './message.js';
import { type PlayerRules, Rollback } from './rollback.js';
import { CURRENT, isTakenOver, NEW, type PartyReport, rankOf } from './standing.js';

// In milliseconds: how often a guest gets ticks, and how often anyone else outside the party is told of it.
const FEED_EVERY = 30;
const TELL_EVERY = 60;
const TELL_SILENT_EVERY = 250;
/** A checksum goes with one packet in so many. */
const CHECKSUM_SPACING = 4;

/** A peer while it plays in a party, which may be itself alone. That lasts until it gives way to another party. */
export class Party<World> {
  readonly match: Match<World>;
  readonly mesh: Mesh;
  readonly rollback: Rollback<World>;
  standing: number;
  /** Set when it has given way: the last tick of this peer's input that the other party has. */
  endsAfter: number | undefined;

  readonly #rules: PlayerRules<World>;
  readonly #links: Links;
  readonly #host: Host;
  /** The seats whose desync has been reported. A desync is permanent, so once is enough. */
  readonly #desynced = new Set<number>();

  constructor(rules: PlayerRules<World>, links: Links, match: Match<World>, standing: number) {
    this.#rules = rules;
    this.#links = links;
    this.#host = new Host(links, match, rules.errors);
    this.match = match;
    this.standing = standing;
    this.mesh = new Mesh(links, match.logs);
    const admit = () => this.#host.nextAdmission(this.mesh, rules.inputDelay + rules.maxPrediction);
    this.rollback = new Rollback(rules, match, this.mesh, admit);
  }

  tick(): void {
    const { mesh } = this;
    const { timeline, logs } = this.match;
    const before = timeline.tick;
    mesh.listen(this.#rules.timeout);
    mesh.settle();
    this.#host.sweep();
    this.rollback.tick();
    const { remotes } = mesh;
    if (timeline.tick > before && remotes.length) this.standing = CURRENT;
    const others = [...remotes, ...this.#host.visits.values()];
    for (const [seat, log] of logs.entries()) log.take(Math.min(timeline.tick, ...others.map(({ has }) => has[seat])));
    for (const remote of remotes) this.#compare(remote);
  }

  receive(packet: PeerPacket): PacketRefusal | undefined {
    const { link, type, stream } = packet;
    const log = this.match.logs[link.seat];
    // Another stream in a player's seat is a reloaded page, or a peer that has given up its own world.
    if (log?.stream && log.stream !== stream) log.drop();
    if (link.asleep) this.mesh.hiddenAt = this.mesh.own.newest;
    const refusal = type === PEER ? this.#hear(packet) : type === WORLD ? 'stale' : this.#host.receive(packet);
    // A hidden tab's last ticks come with its answers, so it is dropped only after this one has been read.
    if (link.hidden) log?.drop();
    return refusal;
  }

  /** Sends input to a player of the party if that `isDue`, and to anyone else what it needs to join. */
  send(link: PeerLink, isDue: boolean): void {
    const links = this.#links;
    const { logs, checksums } = this.match;
    // A hidden tab has no tick on which to do this.
    if (links.answering) this.mesh.settle();
    const feed = this.#host.serve(link);
    const remote = !feed && this.mesh.remoteAt(link);
    if (!remote) {
      const every = feed ? FEED_EVERY : link.heard ? TELL_EVERY : TELL_SILENT_EVERY;
      if (links.isDue(link, every)) sendMessage(links, link, logs, this.#report(), feed ?? [], true);
    } else if (isDue) {
      const checksum = remote.packets++ % CHECKSUM_SPACING ? undefined : checksums.at(-1);
      const hello = !remote.said || !link.heard || !link.hearsUs;
      sendMessage(links, link, logs, this.#report(), this.mesh.ticksFor(remote), hello, checksum);
    }
  }

  #report(isHidden = this.#links.answering): PartyReport {
    const { logs, known } = this.match;
    const { seats, safeUntil } = this.mesh;
    const asleep = isHidden || safeUntil < Infinity;
    return { seats, leaving: seatsWhere(logs, 'leaving'), standing: this.standing, asleep, known };
  }

  #hear(packet: PeerPacket): PacketRefusal | undefined {
    const { link } = packet;
    const { seat } = this.#links;
    const message = readMessage(packet, this.#rules, this.match.logs);
    if (!message) return 'junk';
    const remote = this.mesh.remoteAt(link);
    if (message.seats & (1 << seat)) {
      if (!remote) return 'stale';
      this.#host.visits.delete(link.seat);
      return this.mesh.receive(remote, message);
    }
    const { party, has } = message;
    if (!party) return 'junk';
    // A player that has not yet confirmed this peer's admission still speaks of the seat's last player.
    if (!link.hearsUs || (remote && has[seat] < this.mesh.own.emptyUntil)) return undefined;
    // Who is in that party is not clear yet. Hidden tabs do not talk to one another, so among them it never will be.
    if (party.leaving && !link.hidden) return undefined;
    if (this.#givesWayTo(party, link, remote)) {
      // What they have of a new page's seat came from the page before it. A seat that has left ends with an empty tick.
      const isNewPage = this.standing === NEW && !remote?.said;
      this.endsAfter = isNewPage ? 0 : has[seat] - (party.leaving & (1 << seat) ? 0 : 1);
    } else if (remote) for (const [other, log] of this.match.logs.entries()) if (party.seats & (1 << other)) log.drop();
    return undefined;
  }

  /** Whether this peer gives up its world for that of a party that plays without it. */
  #givesWayTo(theirs: PartyReport, link: PeerLink, remote: Remote | undefined): boolean {
    const ours = this.#report(link.asleep);
    if (remote) {
      // This peer has not played on. It stays only if others were cut off with it, and have waited along with it.
      const slept = ours.asleep || theirs.known > ours.known + this.#rules.format.tickRate;
      return !remote.said || slept || (ours.seats & ~theirs.seats) === 1 << this.#links.seat;
    }
    if (isTakenOver(ours, theirs)) return true;
    if (isTakenOver(theirs, ours)) return false;
    // Parties that share a seat have not finished splitting, and each could take the other for the larger.
    return !ours.leaving && !(ours.seats & theirs.seats) && rankOf(theirs) > rankOf(ours);
  }

  #compare({ link: { seat }, checksum }: Remote): void {
    if (!checksum || this.#desynced.has(seat)) return;
    const [tick, remote] = checksum;
    const local = this.match.checksums.find(([own]) => own === tick)?.[1] ?? remote;
    if (local === remote) return;
    this.#desynced.add(seat);
    this.#rules.options.onDesync?.({ seat, tick, local, remote });
  }
}
