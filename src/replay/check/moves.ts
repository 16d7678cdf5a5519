import type { Dice } from '../../core/kind.js';
import type { Layout } from '../../core/snapshot/layout.js';

/** One action held at one value, on the ticks from `start` up to `end`. The first tick is 0. */
export interface MonkeyMove {
  readonly player: number;
  readonly action: string;
  /** As a writer takes it. */
  readonly value: unknown;
  readonly start: number;
  readonly end: number;
}

/** Gives numbers from 0 up to 1. */
export type Random = () => number;

/** A counter through MurmurHash3's finaliser: integers only, so a seed means the same in every engine. */
export function createRandom(seed: number): Random {
  let counter = seed;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

function createDice(random: Random): Dice {
  const choose: Dice['choose'] = (items) => items[Math.floor(random() * items.length)];
  return { random, choose, tilt: () => choose([-1, 1, random(), -random()]) };
}

/** In seconds: from mashing to hardly ever. */
const PACES = [0.03, 0.1, 0.3, 1, 3, 30];

/**
 * Makes one run's moves, sorted by start. Each action gets its own random pace for the run, because uniformly random
 * input never stands still and never holds a button for long.
 */
export function inventMoves(
  random: Random,
  slots: Layout['slots'],
  { players, ticks, tickRate }: { players: number; ticks: number; tickRate: number },
): MonkeyMove[] {
  const dice = createDice(random);
  const moves: MonkeyMove[] = [];
  for (let player = 0; player < players; player++) {
    for (const slot of slots) {
      const invent = slot.definition.type.encoding?.invent;
      const [rest, hold] = [dice.choose(PACES), dice.choose(PACES.slice(0, -1))];
      const upTo = (seconds: number): number => Math.floor(random() * 2 * seconds * tickRate);
      for (let start = upTo(rest); invent && start < ticks; ) {
        const value = invent(dice, slot);
        const end = start + 1 + (value === 'tap' ? 0 : upTo(hold));
        moves.push({ player, action: slot.name, value, start, end });
        start = end + upTo(rest);
      }
    }
  }
  return moves.sort((a, b) => a.start - b.start);
}

/** Gives a function that is called for each tick in turn, and returns each player's values. */
export function perform(moves: readonly MonkeyMove[], players: number): (tick: number) => Record<string, unknown>[] {
  let next = 0;
  let active: MonkeyMove[] = [];
  return (tick) => {
    while (moves[next]?.start === tick) active.push(moves[next++]);
    const values = Array.from({ length: players }, () => Object.create(null));
    active = active.filter((move) => move.end >= tick);
    for (const { player, action, value, end } of active) {
      // A `'cancel'` move holds the button like any other, and ends with a cancel and not a release.
      if (end > tick) values[player][action] = value === 'cancel' || value;
      else if (value === 'cancel') values[player][action] = value;
    }
    return values;
  };
}
