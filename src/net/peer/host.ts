import type { Admission } from '../changed-tick.js';
import { endTicks, writeTicks } from '../wire/changes.js';
import { FEED, type PacketRefusal, WORLD } from '../wire/packet.js';
import type { PeerLink } from './link.js';
import type { Links, PacketHead } from './links.js';
import type { Mesh } from './mesh.js';
import { STRETCH_HEAD } from './message.js';
import { LEFT, phaseOf } from './term.js';
import { HAS_WELCOME, LONGEST_LEAD, MOST_PIECES, PIECE, WANTS_TICKS, WANTS_WORLD, type Welcome } from './visit.js';

// In milliseconds.
/** A guest that is silent for this long, as in a hidden tab, has to start over. So does one that is this far behind. */
const PATIENCE = 3000;
const FURTHEST_BEHIND = 120_000;
/** Guests that ask within this time get the same copy of the world, since making one costs a frame's time. */
const SHARE_WORLD = 1000;
const FEED_EVERY = 30;
/** A guest has caught up if it is no further behind than this and its round trip. */
const CAUGHT_UP = 200;

/** A guest that is behind gets up to this many packets of ticks at a time. */
const MOST_FEEDS = 4;

/** A returning player or a spectator that follows this peer. */
interface Visit {
  readonly link: PeerLink;
  readonly stream: number;
  /** The world after `tick`, until the guest has it. It is empty if it could not be packed. */
  world: Uint8Array | undefined;
  readonly tick: number;
  readonly packedAt: number;
  /** The pieces of it that the guest has asked for. */
  readonly wanted: Set<number>;
  /** The newest tick that the guest has of each seat. */
  readonly has: number[];
  heardAt: number;
  fedAt: number;
  /** A bit for each player that the guest reaches, once it has caught up and wants its seat. */
  reaches: number;
  admitted: boolean;
  welcome?: Omit<Welcome, 'position'>;
}

/** The peer that hosts. */
export interface HostedMatch {
  readonly confirmed: { readonly tick: number };
  readonly predicted: { readonly tick: number };
  /** The confirmed world, or no bytes if it cannot be sent. */
  pack(): Uint8Array;
}

/**
 * Serves guests: first the confirmed world, and then every confirmed tick after it. The players never wait for a guest.
 * One that has caught up and asks for its seat is admitted on a tick of the host's own input, so all agree on when.
 */
export class Host {
  readonly #links: Links;
  readonly #mesh: Mesh;
  readonly #match: HostedMatch;
  readonly #visits = new Map<number, Visit>();

  constructor(links: Links, mesh: Mesh, match: HostedMatch) {
    this.#links = links;
    this.#mesh = mesh;
    this.#match = match;
  }

  /** The newest tick of `seat` that no guest still needs. */
  served(seat: number): number {
    let { tick } = this.#match.confirmed;
    for (const { has } of this.#visits.values()) tick = Math.min(tick, has[seat]);
    return tick;
  }

  /** Takes a guest's request. */
  receive({ link, stream, flags, hearsUs }: PacketHead): PacketRefusal | undefined {
    const packet = this.#links.reader;
    const numbers: number[] = [];
    while (!packet.done) numbers.push(packet.number());
    if (packet.broken || (flags & WANTS_TICKS && numbers.length !== 1 + this.#mesh.logs.length)) return 'junk';

    let visit = this.#visits.get(link.seat);
    if (visit?.stream !== stream) visit = flags & WANTS_WORLD && hearsUs ? this.#begin(link, stream) : undefined;
    if (!visit) return undefined;
    if (flags & WANTS_TICKS) {
      const [reaches, ...has] = numbers;
      if (Math.max(...has) > this.#match.confirmed.tick) return 'future';
      for (const [seat, tick] of has.entries()) visit.has[seat] = Math.max(visit.has[seat], tick);
      visit.world = undefined;
      if (link.seat < has.length) visit.reaches = reaches;
    } else for (const piece of numbers) if (visit.wanted.size < 4 * MOST_PIECES) visit.wanted.add(piece);
    visit.heardAt = this.#links.now;
    return undefined;
  }

  /** The guest in this seat has begun to play. */
  end(seat: number): void {
    this.#visits.delete(seat);
  }

  /** Gives the admission to put on the host's next tick, if a guest is ready for its seat. */
  nextAdmission(): Admission | undefined {
    const mesh = this.#mesh;
    for (const visit of this.#visits.values()) {
      const { link, stream } = visit;
      // A player whom one of the party cannot reach would hold the others up until the timeout, again and again.
      if (mesh.seats & ~visit.reaches || visit.admitted || !mesh.isFree(link.seat, this.#match.confirmed.tick))
        continue;
      if (this.#lagOf(visit) > link.roundTrip + CAUGHT_UP) continue;
      visit.admitted = true;
      // The news must reach the guest, and its first input the others, with room for a few lost packets.
      const roundTrip = Math.max(link.roundTrip, ...mesh.remotes.map((remote) => remote.link.roundTrip));
      const lead = Math.min(LONGEST_LEAD, Math.ceil((2 * roundTrip + 200) / this.#links.tickLength));
      return { seat: link.seat, term: mesh.terms[link.seat] + 1, stream, lead };
    }
    return undefined;
  }

  /** An admission is on the confirmed `tick`. */
  confirm(admission: Admission, tick: number): void {
    const { logs, terms } = this.#mesh;
    const admitted = this.#mesh.admit(admission, tick);
    const visit = this.#visits.get(admission.seat);
    if (visit?.stream !== admission.stream || visit.welcome) return;
    visit.admitted = admitted;
    // A seat whose last tick is still to come is one that the guest has yet to get all the ticks of.
    const known = terms.map((term, seat) => (phaseOf(term) === LEFT && logs[seat].tick >= tick ? term - 1 : term));
    if (admitted) visit.welcome = { tick, lead: admission.lead, terms: known };
  }

  send(link: PeerLink): void {
    const visit = this.#visits.get(link.seat);
    if (!visit) return;
    const { now, answering } = this.#links;
    if (visit.world) this.#sendWorld(visit, visit.world);
    else if (answering || now - visit.fedAt >= FEED_EVERY) this.#feed(visit);
  }

  /** Forgets the guests that are gone or hopelessly behind, so that the logs do not grow for them. */
  sweep(): void {
    for (const visit of this.#visits.values()) {
      const { link, stream, heardAt } = visit;
      const isGone = link.stream !== stream || this.#links.now - heardAt > PATIENCE;
      if (isGone || this.#lagOf(visit) > FURTHEST_BEHIND) this.end(link.seat);
    }
  }

  /** In milliseconds. */
  #lagOf({ has }: Visit): number {
    return (this.#match.confirmed.tick - Math.min(...has)) * this.#links.tickLength;
  }

  #begin(link: PeerLink, stream: number): Visit {
    const { now } = this.#links;
    const recent = [...this.#visits.values()].find((other) => other.world && now - other.packedAt < SHARE_WORLD);
    const { world, tick, packedAt } = recent ?? {
      world: this.#match.pack(),
      tick: this.#match.confirmed.tick,
      packedAt: now,
    };
    const has = this.#mesh.logs.map(() => tick);
    const start = { wanted: new Set<number>(), heardAt: now, fedAt: 0, reaches: 0, admitted: false };
    const visit = { ...start, link, stream, world, tick, packedAt, has };
    this.#visits.set(link.seat, visit);
    return visit;
  }

  #sendWorld({ link, wanted }: Visit, world: Uint8Array): void {
    const most = Math.ceil((MOST_PIECES * this.#links.tickLength) / 17);
    for (const piece of [...wanted].slice(0, most)) {
      wanted.delete(piece);
      if (piece && piece * PIECE >= world.length) continue;
      this.#links.send(link, WORLD, 0, (packet) => {
        packet.number(world.length);
        packet.number(piece);
        packet.bytes(world.subarray(piece * PIECE, (piece + 1) * PIECE));
      });
    }
  }

  #feed(visit: Visit): void {
    const { link, welcome } = visit;
    const last = welcome?.tick ?? this.#match.confirmed.tick;
    const sent = [...visit.has];
    visit.fedAt = this.#links.now;
    for (let count = 0; count < MOST_FEEDS && (!count || Math.min(...sent) < last); count++) {
      this.#links.send(link, FEED, welcome ? HAS_WELCOME : 0, (packet) => {
        packet.number(last);
        if (welcome)
          for (const value of [welcome.lead, this.#match.predicted.tick, ...welcome.terms]) packet.number(value);
        for (const [seat, log] of this.#mesh.logs.entries()) {
          if (sent[seat] >= last || !packet.hasRoom(3 * STRETCH_HEAD)) continue;
          packet.byte(seat);
          packet.number(last - sent[seat]);
          sent[seat] = writeTicks(packet, log, sent[seat], last);
          endTicks(packet);
        }
      });
    }
  }
}
