import type { CursorValue } from '../actions/cursor.js';
import type { DragValue } from '../actions/drag.js';
import { shape } from '../check/rules.js';
import type { Actions, Definitions } from '../definition.js';
import type { Vector } from '../kind.js';
import { type LaneValue, PRESENT } from './bits.js';
import { layOut } from './layout.js';

type ValueOf<Action> = unknown extends Action
  ? LaneValue | number | Vector | ArrayLike<number> | DragValue | CursorValue | string
  : Action extends { take(): infer Way }
    ? Way
    : Action extends { startX: number }
      ? LaneValue | DragValue
      : Action extends { over: boolean }
        ? CursorValue
        : Action extends { down: boolean }
          ? LaneValue
          : Action extends { value: number } | { ms: number }
            ? number
            : Action extends { x: number }
              ? Vector
              : Action extends { data: Uint8Array }
                ? ArrayLike<number>
                : never;

/** One tick's values. An action that is left out is at rest; a pointer, a cursor and bytes stay as they were, and an `elapsed` is 1/60 s. */
export type Values<Of extends Definitions> = { readonly [Name in keyof Of]?: ValueOf<Actions<Of>[Name]> };

export interface Writer<Of extends Definitions = Definitions> {
  /** Makes the next tick's snapshot. The array is reused, so copy it to keep it. */
  write(values?: Values<Of>): Uint8Array;
}

/** Makes snapshots from action values, with no bindings: for bots, and for tests of a simulation. */
export function createWriter<Of extends Definitions>(definitions: Of): Writer<Of> {
  const { slots, length } = layOut(definitions);
  const snapshot = new Uint8Array(length);
  snapshot[0] = PRESENT;
  const parts = slots.flatMap((slot) => {
    const encoding = slot.definition.type.encoding;
    return encoding ? { slot, encoding, remainder: new Float64Array(2) } : [];
  });
  const check = shape(Object.fromEntries(parts.map(({ slot, encoding }) => [slot.name, encoding.rule(slot)])));

  return {
    write(values = {}) {
      check(values, 'values');
      for (const { slot, encoding, remainder } of parts) {
        const value = Object.hasOwn(values, slot.name) ? values[slot.name] : undefined;
        encoding.write(snapshot, slot, value as never, remainder);
      }
      return snapshot;
    },
  };
}
