import { range, refuse, shape } from '../check/rules.js';
import { POINTER_ROUTES } from '../controls/route.js';
import type { Definition } from '../definition.js';
import { type Dice, define, type Kind, type Vector } from '../kind.js';
import { pointingOf } from '../mapper/index.js';
import type { ActionState, SnapshotPair, Transfer } from '../reader/action-state.js';
import { FAR_EDGE, quantisePosition, readInt, writeInt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';

/**
 * Where the mouse, pen or finger last was, in fractions of the element, from 0 to 1. On a tick that shows a click, a
 * touch or its release, it is where that happened.
 */
export interface Pointer {
  readonly x: number;
  readonly y: number;
}

const toFraction = (stored: number): number => Math.min(FAR_EDGE, stored & 0xffff) / FAR_EDGE;

export class PointerState implements Pointer, ActionState {
  x = 0;
  y = 0;

  readonly #at: number;

  constructor(at: number) {
    this.#at = at;
  }

  advance({ now }: SnapshotPair): boolean {
    // With no player the pointer stays put. It stays awake, because the player may return at 0, 0.
    if (!now[0]) return true;
    this.x = toFraction(readInt(now, this.#at, 2));
    this.y = toFraction(readInt(now, this.#at + 2, 2));
    return false;
  }

  transfer(transfer: Transfer): void {
    this.x = toFraction(transfer((this.x * FAR_EDGE) | 0));
    this.y = toFraction(transfer((this.y * FAR_EDGE) | 0));
  }
}

export function writePointer(snapshot: Uint8Array, { at }: Slot, place?: Vector): void {
  if (place?.x !== undefined) writeInt(snapshot, at, 2, quantisePosition(place.x));
  if (place?.y !== undefined) writeInt(snapshot, at + 2, 2, quantisePosition(place.y));
}

export function inventPlace({ choose, random }: Dice): Vector {
  const place = (): number => choose([0, 1, random(), random()]);
  return { x: place(), y: place() };
}

export const POSITION: Kind = {
  name: 'pointer',
  lanes: 0,
  size: () => 4,
  builtIn: POINTER_ROUTES,
  followsDevice: true,
  map({ slot }, tools) {
    pointingOf(tools).followers.push({ show: (shown) => writePointer(tools.edit(slot), slot, shown) });
    return {};
  },
  encoding: {
    rule: () => shape({ x: range(0, 1), y: range(0, 1) }),
    write: writePointer,
    invent: inventPlace,
  },
  read: (slot) => new PointerState(slot.at),
  levels: ['x', 'y'],
};

/** An action that follows the pointer. It needs no binding and is in no context. */
export function pointer(): Definition<Pointer, never, Record<string, never>, never, never>;
export function pointer(...given: unknown[]): Definition {
  // An empty list or object asks for nothing, so it does no harm.
  const wish = given.find((argument) => Object.keys(argument ?? {}).length);
  if (wish) refuse('argument of pointer()', wish, 'used: it takes no bindings and no options');
  return define(POSITION, []);
}
