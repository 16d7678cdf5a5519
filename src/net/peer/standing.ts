/** It has never played with another peer, as a reloaded page that reached nobody. */
export const NEW = 0;
/** It knows that others played on without it, but found none of them, and so went on from its old world. */
export const BEHIND = 1;
export const CURRENT = 2;

/** A party is the peers that play together. This is how one of them describes it. */
export interface PartyReport {
  /** A bit for each seat that plays. */
  readonly seats: number;
  /** How good a claim its world has to be the match: `NEW`, `BEHIND` or `CURRENT`. */
  readonly standing: number;
  /** And for each that has been dropped, and whose last tick is not yet agreed. */
  readonly leaving: number;
  /** This peer of it runs no ticks, or has only just begun to again. */
  readonly asleep: boolean;
  /** The last tick of which it has every seat's input. */
  readonly known: number;
}

/** Higher for the party whose world is kept: by standing, then by size, and then for the one with the lowest seat. */
export function rankOf({ seats, standing }: PartyReport): number {
  const size = [1, 2, 4, 8].filter((bit) => seats & bit).length;
  return standing * 256 + size * 16 - (seats & -seats);
}

/** A party whose tabs are all hidden is taken over by a returning player, whatever their sizes. */
export const isTakenOver = (party: PartyReport, by: PartyReport): boolean =>
  party.asleep && by.known >= party.known && by.standing >= party.standing;

/** Higher for the party that a guest would rather follow. */
export function rankAsHost(party: PartyReport | undefined): number {
  // Hidden tabs have stopped at different ticks, each with its own idea of the party. The furthest has all that counts.
  if (party?.asleep) return rankOf({ ...party, seats: 0 }) - 1 / (1 + party.known);
  return party && !party.leaving ? rankOf(party) : -Infinity;
}
