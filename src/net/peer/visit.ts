// What a guest and its host agree on. A guest is a spectator, or a player on its way back into the match.

// The flags of a guest's request. With none, it only says that the guest is there.
export const WANTS_WORLD = 4;
export const WANTS_TICKS = 8;
/** The flag of a packet of ticks that ends with the guest's admission. */
export const HAS_WELCOME = 4;

/** How many bytes of the world go in one packet, and how many such packets are sent in a sixtieth of a second. */
export const PIECE = 1150;
export const MOST_PIECES = 8;

/** For how many ticks at most an admitted player's seat stays empty. A peer refuses input that is much further ahead. */
export const LONGEST_LEAD = 90;

/** How a guest becomes a player. */
export interface Welcome {
  /** The tick that admitted it. Later ticks come from each player, and not from the host. */
  readonly tick: number;
  /** For how many ticks after that its seat stays empty. */
  readonly lead: number;
  /** Every seat's term as of that tick. */
  readonly terms: readonly number[];
  /** How far the host had predicted when it sent this. */
  readonly position: number;
}
