import type { ErrorKeeper } from '../error-keeper.js';
import type { Format } from '../format.js';
import { PARTY, type PacketRefusal, PEER, REQUEST } from '../wire/packet.js';
import type { Desync } from './checksums.js';
import type { Confirmed } from './confirmed.js';
import { Host } from './host.js';
import { CURRENT, NEW, type Party, type PeerLink, type Standing } from './link.js';
import type { Links, PacketHead } from './links.js';
import type { LocalPlayer } from './local.js';
import { Mesh } from './mesh.js';
import { hearParty, mustGiveWay, writeParty } from './party.js';
import { Rollback } from './rollback.js';
import type { Timeline } from './timeline.js';

/** In milliseconds: how often a seat outside the party is told of it, if it has been heard lately and if not. */
const TELL_EVERY = 60;
const PROBE_EVERY = 250;

/** What a peer keeps from one stay to the next. */
export interface PeerParts<World> {
  readonly seat: number;
  readonly tickRate: number;
  /** In ticks. */
  readonly inputDelay: number;
  readonly maxPrediction: number;
  readonly timeout: number;
  readonly format: Format;
  readonly links: Links;
  readonly local: LocalPlayer;
  readonly predicted: Timeline<World>;
  readonly errors: ErrorKeeper;
  onDesync(desync: Desync): void;
}

/** How a stay begins, at the confirmed tick. */
export interface Beginning {
  readonly terms: readonly number[];
  readonly standing: Standing;
  /** The player's seat is empty up to this tick. At the start of a match it is not. */
  readonly emptyUntil?: number;
  /** By how many ticks the others are ahead. */
  readonly behind?: number;
}

/** One stay of a peer in a party, which may be itself alone. It lasts until the peer gives way to another party. */
export class Stay<World> {
  readonly mesh: Mesh;
  readonly host: Host;
  readonly rollback: Rollback<World>;
  standing: Standing;
  /** Set when the stay is over: the last tick of this peer's input that the other party has. */
  endsAfter: number | undefined;

  readonly #parts: PeerParts<World>;
  readonly #confirmed: Confirmed<World>;

  constructor(
    parts: PeerParts<World>,
    confirmed: Confirmed<World>,
    { terms, standing, emptyUntil, behind }: Beginning,
  ) {
    const { seat, format, links, errors } = parts;
    const { timeline } = confirmed;
    const logs = timeline.newLogs();
    const mesh = new Mesh(format, links, seat, logs, terms);
    if (emptyUntil) {
      logs[seat].leave();
      logs[seat].reopen(emptyUntil);
    } else logs[seat].tick = parts.inputDelay;

    function pack(): Uint8Array {
      try {
        return confirmed.pack();
      } catch (error) {
        errors.keep(error);
        return new Uint8Array();
      }
    }
    this.#parts = parts;
    this.#confirmed = confirmed;
    this.standing = standing;
    this.mesh = mesh;
    this.host = new Host(links, mesh, { confirmed: timeline, predicted: parts.predicted, pack });
    this.rollback = new Rollback({ ...parts, mesh, host: this.host, confirmed }, behind);
  }

  tick(): void {
    const { mesh } = this;
    const { timeline, checksums } = this.#confirmed;
    const before = timeline.tick;
    mesh.listen(this.#parts.timeout);
    mesh.settle();
    this.host.sweep();
    if (mesh.outOfStep) {
      this.endsAfter = before;
      return;
    }
    this.rollback.tick();
    if (timeline.tick > before && mesh.remotes.length) this.standing = CURRENT;
    for (const remote of mesh.remotes) {
      const desync = checksums.compare(remote);
      if (desync) this.#parts.onDesync(desync);
    }
  }

  receive(head: PacketHead): PacketRefusal | undefined {
    const { mesh } = this;
    const { link, type, stream } = head;
    // Another stream in a player's seat is a reloaded page, or a peer that has given up its own world.
    if ((mesh.remoteAt(link.seat)?.stream || stream) !== stream) this.drop(link.seat);
    const refusal = this.#read(head);
    // A hidden tab's last ticks come with its answers, so it is dropped only after this one has been read.
    if (link.hidden && mesh.remoteAt(link.seat)) this.drop(link.seat);
    if (type === REQUEST) link.party = undefined;
    return refusal;
  }

  /** Stops listening to a player, or serving a guest. */
  drop(seat: number): void {
    if (this.mesh.remoteAt(seat)) this.mesh.drop(1 << seat);
    this.host.end(seat);
  }

  /** Sends input to a player of the party if that `isDue`, and to anyone else what it needs to join. */
  send(link: PeerLink, isDue: boolean): void {
    const { links } = this.#parts;
    // A hidden tab has no tick on which to do this.
    if (links.answering) this.mesh.settle();
    const remote = this.mesh.remoteAt(link.seat);
    if (remote && isDue) this.mesh.send(remote, this.#confirmed.checksums.latest);
    if (!remote && (links.answering || link.sinceSent >= (link.heard ? TELL_EVERY : PROBE_EVERY))) {
      link.sinceSent = 0;
      links.send(link, PARTY, 0, (packet) => writeParty(packet, this.#describeTo(link)));
    }
    this.host.send(link);
  }

  #read(head: PacketHead): PacketRefusal | undefined {
    const { link, type } = head;
    if (type === REQUEST) return this.host.receive(head);
    if (type === PARTY) {
      const refusal = hearParty(this.#parts.links.reader, head, this.mesh.logs.length);
      if (!refusal && link.party) this.#meet(link, link.party);
      return refusal;
    }
    const remote = this.mesh.remoteAt(link.seat);
    if (type !== PEER || !remote) return 'stale';
    this.host.end(link.seat);
    return this.mesh.receive(remote, head);
  }

  /** The peer at `link` plays without this one, and the two hear each other. */
  #meet(link: PeerLink, theirs: Party): void {
    const { seat, tickRate } = this.#parts;
    const { mesh } = this;
    const remote = mesh.remoteAt(link.seat);
    // A player that has not yet confirmed this peer's admission still speaks of the seat's last stay.
    if (!theirs.settled || (remote && theirs.term <= mesh.terms[seat])) return;
    if (mustGiveWay(this.#describeTo(link), theirs, { seat, link, remote, tickRate })) {
      // What they have of a new page's seat came from the page before it.
      this.endsAfter = this.standing === NEW && !remote?.stream ? 0 : theirs.lastTick;
    } else if (remote) mesh.drop(theirs.seats);
  }

  #describeTo({ seat }: PeerLink): Party {
    const { seats, settled, terms, logs } = this.mesh;
    const own = { term: terms[seat] ?? 0, lastTick: logs[seat]?.tick ?? 0 };
    return { seats, settled, standing: this.standing, confirmed: this.#confirmed.timeline.tick, ...own };
  }
}
