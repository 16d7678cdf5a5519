import { POINTER } from '../controls/names.js';
import type { Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import type { Cell, Frame, Transfer } from '../reader/cell.js';
import { FAR_EDGE, quantisePosition, readInt, writeInt } from '../snapshot/bits.js';
import { CANCELLED } from '../source/hub.js';

/** Where the mouse, pen or finger last was, in fractions of the element, from 0 to 1. */
export interface Pointer {
  readonly x: number;
  readonly y: number;
}

const toFraction = (stored: number): number => Math.min(FAR_EDGE, stored & 0xffff) / FAR_EDGE;

class PointerCell implements Pointer, Cell {
  x = 0;
  y = 0;

  readonly #at: number;

  constructor(at: number) {
    this.#at = at;
  }

  advance({ now }: Frame): boolean {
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

const POSITION: Kind = {
  name: 'pointer',
  lanes: 0,
  size: () => 4,
  builtIn: [{ control: POINTER, held: [], sign: 1 }],
  map:
    ({ slot }, tools) =>
    (change, link) => {
      if (change === CANCELLED || !link || !tools.owns(link.watch)) return;
      writeInt(tools.edit(slot), slot.at, 2, quantisePosition(link.watch.x));
      writeInt(tools.edit(slot), slot.at + 2, 2, quantisePosition(link.watch.y));
    },
  read: (slot) => new PointerCell(slot.at),
};

/** An action that follows the pointer. It needs no binding and is in no context. */
export function pointer(): Definition<Pointer, never, Record<string, never>, never, never> {
  return define(POSITION, []);
}
