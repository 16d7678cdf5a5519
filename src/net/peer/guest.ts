import { TickwiseError } from '../../core/check/error.js';
import type { Format } from '../format.js';
import { readTicks } from '../wire/changes.js';
import { PARTY, type PacketRefusal, PEER, REQUEST, WORLD } from '../wire/packet.js';
import { Download } from './download.js';
import type { Party, PeerLink, Standing } from './link.js';
import type { Links, PacketHead } from './links.js';
import type { InputLog } from './log.js';
import type { SeatTicks } from './message.js';
import { hearParty, rankOf } from './party.js';
import { LARGEST_WORLD } from './transfer.js';
import { HAS_WELCOME, WANTS_TICKS, WANTS_WORLD, type Welcome } from './visit.js';

// In milliseconds.
/** A host that has sent nothing of the match for this long is given up. */
const PATIENCE = 2500;
const ASK_HOST_EVERY = 30;
const ASK_OTHERS_EVERY = 100;

/** In ticks: over an hour at 60 Hz. No host keeps a guest that is this far behind. */
const FURTHEST = 2 ** 18;

/** Follows a match from outside: finds a player to be its host, fetches the world, and then gets each confirmed tick. */
export class Guest {
  host: PeerLink | undefined;
  /** The host's party as it last described it. It stops doing so when it admits the guest. */
  party: Party | undefined;
  /** For how many milliseconds it has heard of no party to follow. */
  alone = 0;
  /** Every seat's confirmed ticks, once the world is there. */
  logs: readonly InputLog[] | undefined;
  /** The host's newest confirmed tick. */
  newest = 0;
  /** For a player that has caught up: a bit for each player that it reaches. It is admitted once that is all of them. */
  #reaches = 0;
  welcome: Welcome | undefined;

  readonly #format: Format;
  readonly #links: Links;
  readonly #leastStanding: Standing;
  readonly #adopt: (world: Uint8Array) => readonly InputLog[] | undefined;
  #download: Download | undefined;
  #hostStream = 0;
  #silence = 0;

  /** `adopt` makes the packed world the guest's own, and gives empty logs that go on from it. */
  constructor(
    format: Format,
    links: Links,
    leastStanding: Standing,
    adopt: (world: Uint8Array) => readonly InputLog[] | undefined,
  ) {
    this.#format = format;
    this.#links = links;
    this.#leastStanding = leastStanding;
    this.#adopt = adopt;
  }

  tick(): void {
    const links = this.#links;
    this.#silence += links.tickLength;
    if (this.host && (this.#silence > PATIENCE || this.host.stream !== this.#hostStream)) this.#startOver();
    if (!this.host) this.#chooseHost();
    this.party = this.host && (this.host.party ?? this.party);
    this.alone = this.host || links.players.some((link) => this.#partyAt(link)) ? 0 : this.alone + links.tickLength;

    const download = this.#download;
    if (!download?.done) return;
    // If this fails, the host hears no more requests, and the guest tries again when its patience is over.
    this.#download = undefined;
    if (!download.bytes?.length) {
      const reason = `It has over ${LARGEST_WORLD} bytes, or is not plain data. The other player got the details.`;
      throw new TickwiseError('invalid', `The match's world cannot be sent. ${reason}`);
    }
    this.logs = this.#adopt(download.bytes);
    this.newest = this.logs?.[0].tick ?? 0;
  }

  receive(head: PacketHead): PacketRefusal | undefined {
    const { link, stream, type, flags, hearsUs } = head;
    if (type === PARTY) return hearParty(this.#links.reader, head, this.#links.seats);
    // Another guest is in no party. A player sends input once it has admitted this one, perhaps before the welcome comes.
    if (type === REQUEST) link.party = undefined;
    if (type === REQUEST || type === PEER) return undefined;
    if (link !== this.host || stream !== this.#hostStream || !hearsUs) return 'stale';
    const refusal = type === WORLD ? this.#readPiece() : this.#readTicks(flags);
    if (!refusal) this.#silence = 0;
    return refusal;
  }

  /** Tells the host what is needed next, and any other player that the guest is there. */
  send(link: PeerLink): void {
    const links = this.#links;
    if (link.seat >= links.seats) return;
    const isHost = link === this.host && !links.answering;
    const download = isHost ? this.#download : undefined;
    const logs = isHost ? this.logs : undefined;
    const pieces = download?.ask(links.now, link.roundTrip, links.tickLength) ?? [];
    if (!pieces.length && !links.answering && link.sinceSent < (isHost ? ASK_HOST_EVERY : ASK_OTHERS_EVERY)) return;
    link.sinceSent = 0;
    const flags = download ? WANTS_WORLD : logs ? WANTS_TICKS : 0;
    links.send(link, REQUEST, flags, (packet) => {
      for (const value of logs ? [this.#reaches, ...logs.map(({ tick }) => tick)] : pieces) packet.number(value);
    });
  }

  /** A player that has caught up calls this on each tick. */
  askForSeat(): void {
    this.#reaches = 0;
    for (const { seat, heard, party } of this.#links.players) if (heard && party) this.#reaches |= 1 << seat;
  }

  #startOver(): void {
    this.host = this.logs = this.welcome = this.#download = undefined;
    this.#reaches = 0;
    this.#links.renew();
  }

  #partyAt({ heard, party }: PeerLink): Party | undefined {
    return heard && party && party.standing >= this.#leastStanding ? party : undefined;
  }

  #chooseHost(): void {
    let best = -Infinity;
    for (const link of this.#links.players) {
      const party = this.#partyAt(link);
      if (!party?.settled) continue;
      const rank = rankOf(party) - +link.hidden / 2;
      if (rank > best) [best, this.host] = [rank, link];
    }
    if (!this.host) return;
    this.#hostStream = this.host.stream;
    this.#download = new Download();
    this.#silence = 0;
  }

  #readPiece(): PacketRefusal | undefined {
    const packet = this.#links.reader;
    const [length, piece] = [packet.number(), packet.number()];
    if (packet.broken || length > LARGEST_WORLD) return 'junk';
    return this.#download?.add(length, piece, packet.rest()) === false ? 'junk' : undefined;
  }

  #readTicks(flags: number): PacketRefusal | undefined {
    const packet = this.#links.reader;
    const { logs } = this;
    if (!logs) return 'future';
    const last = packet.number();
    const welcome = flags & HAS_WELCOME && {
      tick: last,
      lead: packet.number(),
      position: packet.number(),
      terms: logs.map(() => packet.number()),
    };
    const stretches: SeatTicks[] = [];
    while (!packet.done) {
      const seat = packet.byte();
      if (seat >= logs.length || seat <= (stretches.at(-1)?.seat ?? -1)) return 'junk';
      const from = last - packet.number();
      stretches.push({ seat, from, ...readTicks(packet, this.#format, from, logs[seat]) });
    }
    if (packet.broken || stretches.some(({ to }) => to > last)) return 'junk';
    if (last > this.newest + FURTHEST) return 'future';

    // A packet that has overtaken an earlier one leaves a gap. The host sends its ticks again.
    for (const stretch of stretches) if (stretch.from <= logs[stretch.seat].tick) logs[stretch.seat].extend(stretch);
    this.newest = Math.max(this.newest, last);
    if (welcome && last === this.newest) this.welcome = welcome;
    return undefined;
  }
}
