import { TickwiseError } from '../../core/check/error.js';
import { type PacketRefusal, PEER } from '../wire/packet.js';
import { Download } from './download.js';
import type { PeerLink } from './link.js';
import { IS_THERE, type Links, type PeerPacket, WANTS_TICKS, WANTS_WORLD, WORLD } from './links.js';
import { Match } from './match.js';
import { followDrops, readMessage } from './message.js';
import { MOST_STEPS } from './rollback.js';
import { NEW, type PartyReport, rankOf } from './standing.js';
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

/**
 * A spectator, or a player on its way back. It follows a match from outside: it finds a player to be its host, fetches
 * the world, and then gets every seat's ticks.
 */
export class Guest<World> {
  /** The last that it got or had, whether or not it is `following` that one now. */
  match: Match<World> | undefined;
  following = false;
  host: PeerLink | undefined;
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
  #download: Download | undefined;
  #hostStream = 0;
  #silence = 0;

  constructor(rules: Rules<World>, links: Links) {
    this.#rules = rules;
    this.#links = links;
  }

  /** How many ticks have arrived and wait to be stepped. */
  get depth(): number {
    return this.following && this.match ? this.match.known - this.match.timeline.tick : 0;
  }

  /** The host's party, once all the ticks that the host last spoke of have arrived. */
  get levelWith(): PartyReport | undefined {
    const party = this.following ? this.host?.party : undefined;
    return party && (this.match as Match<World>).known >= party.known ? party : undefined;
  }

  /** Its own seat has been given to it, on a tick that it has stepped. */
  get admitted(): boolean {
    const log = this.match?.logs[this.#links.seat];
    return !!log?.plays && log.stream === this.#links.stream;
  }

  tick(): void {
    const links = this.#links;
    this.#silence += links.tickLength;
    if (this.host && (this.#silence > PATIENCE || this.host.stream !== this.#hostStream)) {
      this.host = this.#download = undefined;
      this.following = false;
      links.renew();
    }
    if (!this.host || this.host.party?.asleep) this.#chooseHost();
    if (this.#download?.done) this.#adopt(this.#download.bytes);
  }

  /** Steps up to `most` ticks, and gives how many. */
  step(most: number): number {
    const { match } = this;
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
    const isHost = link === this.host && stream === this.#hostStream && link.hearsUs;
    if (type === PEER) return this.#hear(packet, isHost);
    if (type !== WORLD) return undefined;
    if (!isHost) return 'stale';
    const [length, piece] = [body.number(), body.number()];
    if (body.broken || length > LARGEST_WORLD || this.#download?.add(length, piece, body.bytes()) === false)
      return 'junk';
    this.#silence = 0;
    return undefined;
  }

  /** Tells the host what is needed next, and any other player that the guest is there. */
  send(link: PeerLink): void {
    const links = this.#links;
    const asks = link === this.host && !links.answering;
    const download = asks ? this.#download : undefined;
    const logs = asks && this.following ? this.match?.logs : undefined;
    const pieces = download?.ask(links.now, link.roundTrip, links.tickLength) ?? [];
    if (
      !links.players.includes(link) ||
      !(pieces.length || links.isDue(link, asks ? ASK_HOST_EVERY : ASK_OTHERS_EVERY))
    )
      return;
    // A guest that will have caught up by the time its seat is due names the players that it reaches. It is admitted
    // once that is all of them.
    const isReady =
      logs && this.levelWith && (this.depth / MOST_STEPS) * links.tickLength <= 2 * link.roundTrip + LEAST_NOTICE;
    const reached = isReady ? links.players.filter(({ heard, hearsUs }) => heard && hearsUs) : [];
    const reaches = reached.reduce((seats, { seat }) => seats | (1 << seat), 0);
    links.send(link, download ? WANTS_WORLD : logs ? WANTS_TICKS : IS_THERE, reaches, (packet) => {
      for (const value of logs?.map(({ newest }) => newest) ?? pieces) packet.number(value);
    });
  }

  #hear(packet: PeerPacket, isHost: boolean): PacketRefusal | undefined {
    const { link } = packet;
    const logs = isHost && this.following ? this.match?.logs : undefined;
    const message = readMessage(packet, this.#rules, logs);
    if (!message) return 'junk';
    // A party that counts on this seat is a new page, which takes the match to be at its start, or has just admitted it.
    const isUseful = link.hearsUs && (isHost || !(message.seats & (1 << this.#links.seat)));
    link.party = isUseful ? message.party : undefined;
    if (!logs || !message.ticks.size) return undefined;
    if (Math.max(...message.has) > logs[link.seat].newest + FURTHEST) return 'future';
    followDrops(logs, message);
    for (const [seat, list] of message.ticks) logs[seat].extend(list);
    this.#silence = 0;
    return undefined;
  }

  #chooseHost(): void {
    const { players, tickLength } = this.#links;
    const parties = players.filter(({ heard, party }) => heard && party && party.standing >= this.standing);
    this.alone = parties.length || this.host ? 0 : this.alone + tickLength;
    const [best] = parties.sort((one, other) => rankAsHost(other) - rankAsHost(one));
    if (!best || rankAsHost(best) <= (this.host ? rankAsHost(this.host) : -Infinity)) return;
    this.host = best;
    this.following = false;
    this.#hostStream = best.stream;
    this.#download = new Download();
    this.#silence = 0;
  }

  /** If this fails, the host hears no more requests, and the guest tries again when its patience is over. */
  #adopt(bytes: Uint8Array | undefined): void {
    this.#download = undefined;
    if (!bytes?.length) {
      const reason = `It has over ${LARGEST_WORLD} bytes, or is not plain data. The other player got the details.`;
      throw new TickwiseError('invalid', `The match's world cannot be sent. ${reason}`);
    }
    const match = Match.unpack(this.#rules, bytes);
    if (!match) return;
    const { split } = this;
    this.match = match;
    this.following = true;
    this.split = false;
    this.#rules.options.onResync?.({ tick: match.timeline.tick, split });
  }
}

function rankAsHost({ party }: PeerLink): number {
  if (!party) return -Infinity;
  // Hidden tabs have stopped at different ticks, each with its own idea of the party. The furthest has all that counts.
  if (party.asleep) return rankOf({ ...party, seats: 0 }) - 1 / (1 + party.known);
  return party.leaving ? -Infinity : rankOf(party);
}
