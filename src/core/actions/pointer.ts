import { range, refuse, shape } from '../check/rules.js';
import { POINTER_ROUTES } from '../controls/route.js';
import type { Definition } from '../definition.js';
import { type Dice, define, type Kind, type Vector } from '../kind.js';
import type { ActionState, Transfer } from '../reader/action-state.js';
import { FAR_EDGE, readInt, writeInt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import { pointingOf } from './pointing.js';

/**
 * Where the mouse, pen or finger last was, in fractions of the element, from 0 to 1. On a tick that shows a click, a
 * touch or its release, it is where that happened.
 */
export interface Pointer {
  readonly x: number;
  readonly y: number;
}

const limit = (stored: number): number => Math.min(FAR_EDGE, stored & 0xffff);

export class PointerState implements Pointer, ActionState {
  x = 0;
  y = 0;

  show(snapshot: Uint8Array, { at }: Slot): void {
    // With no player it keeps its position.
    if (!snapshot[0]) return;
    this.x = limit(readInt(snapshot, at, 2)) / FAR_EDGE;
    this.y = limit(readInt(snapshot, at + 2, 2)) / FAR_EDGE;
  }

  transfer(transfer: Transfer): void {
    this.x = limit(transfer((this.x * FAR_EDGE) | 0)) / FAR_EDGE;
    this.y = limit(transfer((this.y * FAR_EDGE) | 0)) / FAR_EDGE;
  }
}

export function writePointer(snapshot: Uint8Array, { at }: Slot, place: Vector = {}): void {
  for (let i = 0; i < 2; i++) {
    const fraction = i ? place.y : place.x;
    if (fraction === undefined) continue;
    writeInt(snapshot, at + 2 * i, 2, (Math.min(1, Math.max(0, fraction)) * FAR_EDGE + 0.5) | 0);
  }
}

export function inventPlace({ choose, random }: Dice): Vector {
  const place = (): number => choose([0, 1, random(), random()]);
  return { x: place(), y: place() };
}

export const POSITION: Kind = {
  name: 'pointer',
  shape: 'pointer',
  lanes: 0,
  size: () => 4,
  builtIn: POINTER_ROUTES,
  followsDevice: true,
  map({ slot }, tools) {
    pointingOf(tools).followers.push({ show: (shown) => writePointer(tools.edit(slot), slot, shown) });
  },
  encoding: {
    rule: () => shape({ x: range(0, 1), y: range(0, 1) }),
    write: writePointer,
    invent: inventPlace,
  },
  read: () => new PointerState(),
  levels: ['x', 'y'],
};

/** An action that follows the pointer. It needs no binding and is in no context. */
export function pointer(): Definition<Pointer, never, Record<string, never>, never, never>;
export function pointer(...given: unknown[]): Definition {
  if (given.length) refuse('argument of pointer()', given[0], 'used: it takes no bindings and no options');
  return define(POSITION, []);
}
