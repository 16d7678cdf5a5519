import type { MonkeyMove } from './moves.js';

/** Moves, and in how many ticks they make the game fail. */
export interface Case {
  readonly moves: readonly MonkeyMove[];
  readonly ticks: number;
}

/** Shrinking stops after this many runs even if it is still making progress, so that a slow game gets an answer. */
const MOST_ATTEMPTS = 3000;

/** Takes the ticks from `from` up to `to` out of the run, so that all after them comes sooner. */
function skipTicks(moves: readonly MonkeyMove[], from: number, to: number): MonkeyMove[] {
  const shift = (tick: number): number => (tick <= from ? tick : Math.max(from, tick - (to - from)));
  return moves
    .map((move) => ({ ...move, start: shift(move.start), end: shift(move.end) }))
    .filter((move) => move.end > move.start);
}

/** Finds a small case that fails as `first` does. `failsIn` gives the ticks that a case takes to, if it does. */
export function shrink(first: Case, failsIn: (candidate: Case) => number | undefined): Case {
  let { ticks } = first;
  let moves: readonly MonkeyMove[] = [];
  let attempts = 0;
  let gains = 0;

  function keep(kept: readonly MonkeyMove[], length: number): void {
    ticks = length;
    moves = kept.filter((move) => move.start < ticks).map((move) => ({ ...move, end: Math.min(move.end, ticks) }));
    gains++;
  }

  function accept(candidate: readonly MonkeyMove[], most = ticks): boolean {
    const length = attempts++ < MOST_ATTEMPTS ? failsIn({ moves: candidate, ticks: most }) : undefined;
    if (length !== undefined) keep(candidate, length);
    return length !== undefined;
  }

  const outOfAttempts = (): boolean => attempts >= MOST_ATTEMPTS;

  function dropMoves(): void {
    for (let count = moves.length; count; count >>= 1) {
      for (let at = 0; at < moves.length && !outOfAttempts(); ) {
        if (!accept([...moves.slice(0, at), ...moves.slice(at + count)])) at += count;
      }
    }
  }

  /** Shortens the waits in which no move starts or ends. */
  function dropTime(): void {
    const borderAfter = (tick: number): number =>
      moves.flatMap(({ start, end }) => [start, end]).reduce((a, b) => (b > tick && b < a ? b : a), ticks);
    for (let from = 0; from < ticks && !outOfAttempts(); from = borderAfter(from)) {
      for (let count = borderAfter(from) - from; count; count >>= 1) {
        accept(skipTicks(moves, from, from + count), ticks - count);
      }
    }
  }

  function shortenHolds(): void {
    for (let at = 0; at < moves.length && !outOfAttempts(); at++) {
      for (let count = moves[at].end - moves[at].start - 1; count && at < moves.length; count >>= 1) {
        const end = moves[at].end - count;
        if (end > moves[at].start) accept(moves.map((move, i) => (i === at ? { ...move, end } : move)));
      }
    }
  }

  keep(first.moves, ticks);
  while (gains) {
    gains = 0;
    dropMoves();
    dropTime();
    shortenHolds();
  }
  return { moves, ticks };
}
