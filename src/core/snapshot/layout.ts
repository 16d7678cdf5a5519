import { ofType } from '../check/rules.js';
import type { Definitions } from '../definition.js';
import { type Defined, definedAs } from '../kind.js';
import { NO_CHANGES, type Slot } from './slot.js';

export interface Placed extends Slot {
  readonly definition: Defined;
}

export interface Layout {
  /** In the code-unit order of their names. */
  readonly slots: readonly Placed[];
  readonly length: number;
}

export function layOut(definitions: Definitions): Layout {
  ofType('object')(definitions, 'actions');
  // Counted in nibbles, after the first byte.
  let next = 2;
  const slots = Object.keys(definitions)
    .sort()
    .map((name) => {
      const definition = definedAs(name, definitions[name]);
      const { type, options } = definition;
      const { lanes, shape } = type;
      const size = type.size(options);
      const nibble = next;
      const at = (nibble + lanes + 1) >> 1;
      next = size ? (at + size) * 2 : nibble + lanes;
      return { name, shape, nibble, lanes, at, size, options, changes: NO_CHANGES, definition };
    });
  return { slots, length: (next + 1) >> 1 };
}

/** The action that holds each tick's length, if there is one. */
export const clockOf = ({ slots }: Layout): Placed | undefined => slots.find((slot) => slot.definition.type.clock);
