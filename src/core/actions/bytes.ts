import { range, refuse } from '../check/rules.js';
import type { Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import type { ActionState } from '../reader/action-state.js';
import type { Slot } from '../snapshot/slot.js';

export interface Bytes {
  /** What `input.write` last gave, as of this tick. The array is reused. */
  readonly data: Uint8Array;
}

class BytesState implements Bytes, ActionState {
  readonly data: Uint8Array;

  constructor({ size }: Slot) {
    this.data = new Uint8Array(size);
  }

  show(snapshot: Uint8Array, { at, size }: Slot): void {
    for (let i = 0; i < size; i++) this.data[i] = snapshot[at + i];
  }
}

const length = range(1, 4096, true);

export const BYTES: Kind = {
  name: 'bytes',
  lanes: 0,
  size: (options) => options.length as number,
  fixed: { length },
  required: ['length'],
  writtenByGame: true,
  encoding: {
    rule: (slot) => (value, name) => {
      const given = (value as ArrayLike<number> | null)?.length;
      if (given !== slot.size) refuse(`${name} length`, given, 'right for this action', slot.size);
    },
    write: (snapshot, slot, data: ArrayLike<number> = []) => snapshot.set(data, slot.at),
    invent: (dice, slot) => Array.from({ length: slot.size }, () => Math.floor(dice.random() * 256)),
  },
  read: (slot) => new BytesState(slot),
  levels: ['data'],
};

/** An action of `count` bytes that the game encodes itself, such as an aim angle. They stay until written again. */
export function bytes(count: number): Definition<Bytes, never, Record<string, never>, never, never> {
  length(count, 'length for bytes()');
  return define(BYTES, [], { length: count });
}
