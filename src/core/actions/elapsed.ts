import { ofType, range } from '../check/rules.js';
import type { Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import type { ActionState, SnapshotPair, Transfer } from '../reader/action-state.js';
import { movedBetween, readInt, writeInt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';

export interface Elapsed {
  /** How long this tick was, in milliseconds. */
  readonly ms: number;
}

const longestOf = (slot: Slot): number => slot.options.max as number;

/** In microseconds. It is clamped, because a snapshot from the network or a file may hold any difference. */
function lengthOf({ before, now, gap }: SnapshotPair, slot: Slot): number {
  return gap ? 0 : Math.min(longestOf(slot) * 1000, Math.max(0, movedBetween(before, now, slot.at)));
}

class ElapsedState implements Elapsed, ActionState {
  ms = 0;

  advance(snapshots: SnapshotPair, slot: Slot): boolean {
    this.ms = lengthOf(snapshots, slot) / 1000;
    return this.ms > 0;
  }

  transfer(transfer: Transfer): void {
    this.ms = transfer(Math.round(this.ms * 1000) | 0) / 1000;
  }
}

/** Adds the whole microseconds of `exact[0]` to the total. The rest stays there, so that no time is lost. */
function addToTotal(snapshot: Uint8Array, slot: Slot, exact: Float64Array): void {
  const length = Math.min(longestOf(slot) * 1000, exact[0]);
  const whole = Math.round(length);
  exact[0] = length - whole;
  writeInt(snapshot, slot.at, 4, (readInt(snapshot, slot.at, 4) + whole) | 0);
}

export const ELAPSED: Kind = {
  name: 'elapsed',
  lanes: 0,
  size: () => 4,
  fixed: { max: range(1, 60_000, true) },
  required: ['max'],
  clock: lengthOf,
  map({ slot }, tools) {
    const remainder = new Float64Array(1);
    return {
      tick(span) {
        remainder[0] += span.length * 1000;
        addToTotal(tools.edit(slot), slot, remainder);
      },
    };
  },
  encoding: {
    rule: () => range(0, 60_000),
    write(snapshot, slot, ms: number = 1000 / 60, remainder) {
      remainder[0] += ms * 1000;
      addToTotal(snapshot, slot, remainder);
    },
    invent: (dice) => dice.choose([0, 1000 / 144, 1000 / 30, 100, 50 * dice.random()]),
  },
  read: () => new ElapsedState(),
  tune: ({ max }: { max: number }) => max,
  levels: ['ms'],
};

/**
 * An action that holds each tick's length, for a game with a variable timestep: see `input.update`. With it, repeat,
 * buffers, gestures and combos count that time and not ticks. A tick counts as at most `max` ms, 250 by default.
 */
export function elapsed(
  options: { readonly max?: number } = {},
): Definition<Elapsed, never, Record<string, never>, never, never> {
  ofType('object')(options, 'elapsed options');
  return define(ELAPSED, [], { ...options, max: options.max ?? 250 });
}
