import { TickwiseError } from '../../core/check/error.js';
import { type PacketRefusal, PEER } from '../wire/packet.js';
import { Download } from './download.js';
import type { PeerLink } from './link.js';
import { IS_THERE, type Links, type PeerPacket, WANTS_TICKS, WANTS_WORLD, WORLD } from './links.js';
import { Match } from './match.js';
import { followDrops, readMessage } from './message.js';
import { MOST_STEPS } from './rollback.js';
import { NEW, type PartyReport, rankAsHost } from './standing.js';
import type { Rules } from './timeline.js';
import { LARGEST_WORLD } from './transfer.js';

// In milliseconds.
/** A host that has sent nothing of the match for this long is given up. */
const PATIENCE = 2500;
const ASK_HOST_EVERY = 30;
const ASK_OTHERS_EVERY = 100;
/** A seat is due at least this long and two round trips after it is asked for. */
const LEAST_NOTICE = 150;

/** In ticks: over an hour at 60 Hz. No host keeps a guest that is this far behind. */
const FURTHEST = 2 ** 18;

/** A guest's time with one host. It has the `download` at first, and then the `match`. */
interface Stay<World> {
  readonly host: PeerLink;
  readonly stream: number;
  download?: Download;
  match?: Match<World>;
  /** When the host last sent anything of the match. */
  servedAt: number;
}

/**
 * A spectator, or a player on its way back. It follows a match from outside: it finds a player to be its host, fetches
 * the world, and then gets every seat's ticks.
 */
export class Guest<World> {
  /** The last that it got or had, whether or not it follows that one now. */
  match: Match<World> | undefined;
  /** For how many milliseconds it has heard of no party to follow. */
  alone = 0;
  /** The game's step is running. */
  stepping = false;
  /** It follows no party that stands lower than this. */
  standing = NEW;
  /** It has confirmed ticks that the next world will undo. */
  split = false;

  readonly #rules: Rules<World>;
  readonly #links: Links;
  #stay: Stay<World> | undefined;

  constructor(rules: Rules<World>, links: Links) {
    this.#rules = rules;
    this.#links = links;
  }

  get host(): PeerLink | undefined {
    return this.#stay?.host;
  }

  /** How many ticks have arrived and wait to be stepped. */
  get depth(): number {
    const match = this.#stay?.match;
    return match ? match.known - match.timeline.tick : 0;
  }

  /** The host's party, once all the ticks that the host last spoke of have arrived. */
  get levelWith(): PartyReport | undefined {
    const party = this.host?.party;
    return party && (this.#stay?.match?.known ?? -1) >= party.known ? party : undefined;
  }

  /** Its own seat has been given to it, on a tick that it has stepped. */
  get admitted(): boolean {
    const log = this.match?.logs[this.#links.seat];
    return !!log?.plays && log.stream === this.#links.stream;
  }

  tick(): void {
    const links = this.#links;
    const stay = this.#stay;
    if (stay && (links.now - stay.servedAt > PATIENCE || stay.host.stream !== stay.stream)) {
      this.#stay = undefined;
      links.renew();
    }
    if (!this.host || this.host.party?.asleep) this.#chooseHost();
    if (this.#stay?.download?.done) this.#adopt(this.#stay, this.#stay.download.bytes);
  }

  /** Steps up to `most` ticks, and gives how many. */
  step(most = MOST_STEPS): number {
    const match = this.#stay?.match;
    let steps = 0;
    this.stepping = true;
    for (; match && steps < Math.min(most, MOST_STEPS) && this.depth > 0; steps++) {
      match.step();
      // As a player it may have to pass on any tick after the one that let it in.
      if (!this.admitted) for (const log of match.logs) log.take(match.timeline.tick);
    }
    this.stepping = false;
    return steps;
  }

  receive(packet: PeerPacket): PacketRefusal | undefined {
    const { link, stream, type, body } = packet;
    const stay = link === this.host && stream === this.#stay?.stream && link.hearsUs ? this.#stay : undefined;
    if (type === PEER) return this.#hear(packet, stay);
    if (type !== WORLD) return undefined;
    if (!stay) return 'stale';
    const [length, piece] = [body.number(), body.number()];
    if (body.broken || length > LARGEST_WORLD || stay.download?.add(length, piece, body.bytes()) === false)
      return 'junk';
    stay.servedAt = this.#links.now;
    return undefined;
  }

  /** Tells the host what is needed next, and any other player that the guest is there. */
  send(link: PeerLink): void {
    const links = this.#links;
    const { download, match } = (link === this.host && !links.answering && this.#stay) || {};
    const pieces = download?.ask(links.now, link.roundTrip, links.tickLength) ?? [];
    const isDue = pieces.length || links.isDue(link, link === this.host ? ASK_HOST_EVERY : ASK_OTHERS_EVERY);
    if (!isDue || !links.players.includes(link)) return;
    const type = download ? WANTS_WORLD : match ? WANTS_TICKS : IS_THERE;
    links.send(link, type, match ? this.#reaches(link) : 0, (packet) => {
      for (const value of match?.logs.map(({ newest }) => newest) ?? pieces) packet.number(value);
    });
  }

  /** A bit for each player that it reaches, once it will have caught up by the time its seat is due. */
  #reaches({ roundTrip }: PeerLink): number {
    const { players, tickLength } = this.#links;
    if (!this.levelWith || (this.depth / MOST_STEPS) * tickLength > 2 * roundTrip + LEAST_NOTICE) return 0;
    return players.reduce((seats, { seat, heard, hearsUs }) => seats | (+(heard && hearsUs) << seat), 0);
  }

  #hear(packet: PeerPacket, stay: Stay<World> | undefined): PacketRefusal | undefined {
    const { link } = packet;
    const logs = stay?.match?.logs;
    const message = readMessage(packet, this.#rules, logs);
    if (!message) return 'junk';
    // A party that counts on this seat is a new page, which takes the match to be at its start, or has just admitted it.
    const isUseful = stay || (link.hearsUs && !(message.seats & (1 << this.#links.seat)));
    link.party = isUseful ? message.party : undefined;
    if (!logs || !message.ticks.size) return undefined;
    if (Math.max(...message.has) > logs[link.seat].newest + FURTHEST) return 'future';
    followDrops(logs, message);
    for (const [seat, list] of message.ticks) logs[seat].extend(list);
    stay.servedAt = this.#links.now;
    return undefined;
  }

  #chooseHost(): void {
    const { players, tickLength, now } = this.#links;
    const parties = players.filter(({ heard, party }) => heard && party && party.standing >= this.standing);
    this.alone = parties.length || this.host ? 0 : this.alone + tickLength;
    for (const host of parties) {
      if (rankAsHost(host.party) <= rankAsHost(this.host?.party)) continue;
      this.#stay = { host, stream: host.stream, download: new Download(), servedAt: now };
    }
  }

  /** If this fails, the host hears no more requests, and the guest tries again when its patience is over. */
  #adopt(stay: Stay<World>, bytes: Uint8Array | undefined): void {
    stay.download = undefined;
    if (!bytes?.length) {
      const reason = `It has over ${LARGEST_WORLD} bytes, or is not plain data. The other player got the details.`;
      throw new TickwiseError('invalid', `The match's world cannot be sent. ${reason}`);
    }
    stay.match = Match.unpack(this.#rules, bytes);
    if (!stay.match) return;
    const { split } = this;
    this.match = stay.match;
    this.split = false;
    this.#rules.options.onResync?.({ tick: stay.match.timeline.tick, split });
  }
}
