// A seat's term counts what has happened to it. It only ever grows, so of two reports the higher is the newer. Each stay
// in the match takes three numbers, in this order.

export const PLAYING = 0;
/** Nobody listens to it any more, and the others pass its last ticks among themselves. */
export const DROPPED = 1;
/** Its last tick is agreed. */
export const LEFT = 2;

export const phaseOf = (term: number): number => term % 3;

/** A bit for each seat whose term is in this phase. */
export const seatsIn = (phase: number, terms: readonly number[]): number =>
  terms.reduce((seats, term, seat) => (phaseOf(term) === phase ? seats | (1 << seat) : seats), 0);
