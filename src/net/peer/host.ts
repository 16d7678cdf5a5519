import type { ErrorKeeper } from '../error-keeper.js';
import type { ChangedTick } from '../tick-log.js';
import type { PacketRefusal } from '../wire/packet.js';
import { PIECE, piecesPerTick } from './download.js';
import type { PeerLink } from './link.js';
import { type Links, type PeerPacket, WANTS_TICKS, WANTS_WORLD, WORLD } from './links.js';
import { LONGEST_LEAD, type Match } from './match.js';
import type { Mesh } from './mesh.js';
import type { Wanted } from './message.js';

// In milliseconds.
/** A guest that is silent for this long, as in a hidden tab, has to start over. */
const PATIENCE = 3000;
/** Guests that ask within this time get the same copy of the world, since making one costs a frame's time. */
const SHARE_WORLD = 1000;
/** In changed ticks of one seat: two minutes of a stick that never rests. A guest that is further behind starts over. */
const FURTHEST_BEHIND = 7200;
/** How many pieces a guest may be waiting for. */
const MOST_ASKED = 32;

/** A returning player or a spectator that follows this peer. */
interface Visit {
  readonly link: PeerLink;
  readonly stream: number;
  /** The confirmed world, until the guest has it. It has no bytes if it could not be packed. */
  world: { readonly bytes: Uint8Array; readonly tick: number; readonly packedAt: number } | undefined;
  /** The pieces of it that the guest has asked for. */
  pieces: number[];
  /** The newest tick that the guest has of each seat. */
  has: readonly number[];
  /** A bit for each player that the guest reaches, once it has caught up and wants its seat. */
  reaches: number;
}

/**
 * Serves guests: first the confirmed world, and then every tick after it. The players never wait for a guest. One that
 * has caught up and asks for its seat is admitted on a tick of the host's own input, so all agree on when.
 */
export class Host {
  /** By the guest's seat. */
  readonly visits = new Map<number, Visit>();

  readonly #links: Links;
  readonly #match: Match<unknown>;
  readonly #errors: ErrorKeeper;

  constructor(links: Links, match: Match<unknown>, errors: ErrorKeeper) {
    this.#links = links;
    this.#match = match;
    this.#errors = errors;
  }

  /** Takes a guest's request. */
  receive({ link, stream, type, flags, body }: PeerPacket): PacketRefusal | undefined {
    const { logs } = this.#match;
    const numbers: number[] = [];
    while (!body.done) numbers.push(body.number());
    if (body.broken || (type === WANTS_TICKS && numbers.length !== logs.length)) return 'junk';
    if (type === WANTS_WORLD && link.hearsUs && this.visits.get(link.seat)?.stream !== stream) this.#begin(link);
    const visit = this.visits.get(link.seat);
    if (visit?.stream !== stream) return undefined;

    if (type === WANTS_TICKS) {
      const { has } = visit;
      if (numbers.some((tick, seat) => tick > Math.max(has[seat], logs[seat].newest))) return 'future';
      visit.has = numbers.map((tick, seat) => Math.max(tick, has[seat]));
      visit.world = undefined;
    } else visit.pieces = [...new Set([...visit.pieces, ...numbers])].slice(0, MOST_ASKED);
    visit.reaches = flags & 15;
    return undefined;
  }

  /** Sends the pieces that a guest has asked for. Once it has the world, gives the ticks that it lacks. */
  serve(link: PeerLink): Wanted[] | undefined {
    const visit = this.visits.get(link.seat);
    if (!visit) return undefined;
    const { world, pieces, has } = visit;
    const { logs } = this.#match;
    if (!world) return [...has.entries()].filter(([seat, tick]) => tick <= logs[seat].newest);
    for (const piece of pieces.splice(0, piecesPerTick(this.#links.tickLength))) {
      this.#links.send(link, WORLD, 0, (packet) => {
        packet.number(world.bytes.length);
        packet.number(piece);
        packet.bytes(world.bytes.subarray(piece * PIECE, (piece + 1) * PIECE));
      });
    }
    return undefined;
  }

  /** The admission for the host's next tick, if a guest is ready. A tick is confirmed at most `settling` ticks later. */
  nextAdmission(mesh: Mesh, settling: number): ChangedTick['admission'] {
    const { logs, timeline } = this.#match;
    for (const { link, stream, reaches } of this.visits.values()) {
      const log = logs[link.seat];
      // A player whom one of the party cannot reach would hold the others up until the timeout, again and again.
      if (!log?.vacant || mesh.seats & ~reaches) continue;
      // Its last ticks are passed on only while the seat is empty, so all must have them first.
      const isFree = log.newest <= timeline.tick && mesh.remotes.every(({ has }) => has[link.seat] >= log.newest);
      if (!isFree || mesh.own.changes.some(({ admission, tick }) => admission && tick > timeline.tick)) continue;
      // The news must reach the guest, and its first input the others, with room for a few lost packets.
      const travel = Math.ceil((2 * Math.max(link.roundTrip, mesh.roundTrip)) / this.#links.tickLength);
      return [link.seat, stream, Math.min(LONGEST_LEAD, settling + travel)];
    }
    return undefined;
  }

  /** Forgets the guests that are gone or hopelessly behind, so that the logs do not grow for them. */
  sweep(): void {
    for (const { link, stream, has } of this.visits.values()) {
      const lags = this.#match.logs.some(({ changes }, seat) => (changes.at(-FURTHEST_BEHIND)?.tick ?? 0) > has[seat]);
      if (lags || link.stream !== stream || link.silence > PATIENCE) this.visits.delete(link.seat);
    }
  }

  #begin(link: PeerLink): void {
    const { now } = this.#links;
    const match = this.#match;
    let world = [...this.visits.values()].find(({ world }) => world && now - world.packedAt < SHARE_WORLD)?.world;
    if (!world) {
      let bytes: Uint8Array = new Uint8Array();
      this.#errors.run(() => {
        bytes = match.pack();
      });
      world = { bytes, tick: match.timeline.tick, packedAt: now };
    }
    const has = Array(match.logs.length).fill(world.tick);
    this.visits.set(link.seat, { link, stream: link.stream, world, pieces: [], has, reaches: 0 });
  }
}
