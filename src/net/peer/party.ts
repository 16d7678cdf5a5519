// What a peer says to a seat that is not in its party, and who gives way when two parties meet.

import type { PacketReader, PacketWriter } from '../wire/packet.js';
import { CURRENT, type Party, type PeerLink, type Standing } from './link.js';
import type { PacketHead } from './links.js';
import type { Remote } from './mesh.js';

export function writeParty(packet: PacketWriter, party: Party): void {
  packet.byte(party.seats | (party.standing << 4) | (+party.settled << 6));
  for (const value of [party.confirmed, party.term, party.lastTick]) packet.number(value);
}

/** Reads a party into its link. One that does not hear this end is of no use, and is left out. */
export function hearParty(packet: PacketReader, { link, hearsUs }: PacketHead, players: number): 'junk' | undefined {
  const bits = packet.byte();
  const [seats, standing] = [bits & 15, ((bits >> 4) & 3) as Standing];
  const [confirmed, term, lastTick] = [packet.number(), packet.number(), packet.number()];
  if (packet.broken || !packet.done || standing > CURRENT || seats >> players || !(seats & (1 << link.seat)))
    return 'junk';
  link.party = hearsUs ? { seats, standing, settled: !!(bits & 64), confirmed, term, lastTick } : undefined;
  return undefined;
}

/** Higher for the party whose world is kept: by standing, then by size, and then for the one with the lowest seat. */
export function rankOf({ seats, standing }: Pick<Party, 'seats' | 'standing'>): number {
  const size = [1, 2, 4, 8].filter((bit) => seats & bit).length;
  return standing * 256 + size * 16 - (seats & -seats);
}

/** Who has met whom. `remote` is there if this peer still counts the other as one of its own party. */
export interface Meeting {
  readonly seat: number;
  readonly link: PeerLink;
  readonly remote: Remote | undefined;
  readonly tickRate: number;
}

/** Whether this peer gives up its world for that of a party that plays without it. */
export function mustGiveWay(ours: Party, theirs: Party, { seat, link, remote, tickRate }: Meeting): boolean {
  const { asleep } = link;
  if (remote) {
    // This peer has not played on. It stays only if others were cut off with it, and have waited along with it.
    const isNew = !remote.stream;
    const slept = asleep || theirs.confirmed > ours.confirmed + tickRate;
    return isNew || slept || (ours.seats & ~theirs.seats) === 1 << seat;
  }
  // A returning player takes the match over from a party whose tabs are all hidden.
  if (asleep && theirs.confirmed >= ours.confirmed && theirs.standing >= ours.standing) return true;
  // Parties that share a seat have not finished splitting, and each could take the other for the larger.
  return ours.settled && !(ours.seats & theirs.seats) && rankOf(theirs) > rankOf(ours);
}
