import { oneOf, type Rule, range, refuse, shape } from '../check/rules.js';
import type { Actions, Definitions } from '../definition.js';
import {
  CANCEL,
  DOWN,
  MOTION_PARTS,
  PRESENT,
  PRESS_FLIP,
  quantisePosition,
  RELEASE_FLIP,
  readInt,
  readLane,
  writeInt,
  writeLane,
  writeTilt,
} from './bits.js';
import { layOut, type Placed } from './layout.js';

/** Down or up. `'tap'` presses and releases inside the tick, and `'cancel'` is a cancelled release. */
type ButtonValue = boolean | 'tap' | 'cancel';

interface Vector {
  readonly x?: number;
  readonly y?: number;
}

type ValueOf<Action> = unknown extends Action
  ? ButtonValue | number | Vector | ArrayLike<number>
  : Action extends { down: boolean }
    ? ButtonValue
    : Action extends { value: number }
      ? number
      : Action extends { x: number }
        ? Vector
        : Action extends { data: Uint8Array }
          ? ArrayLike<number>
          : never;

/** One tick's values. An action that is left out is at rest; a pointer and bytes stay as they were. */
export type Values<Of extends Definitions> = { readonly [Name in keyof Of]?: ValueOf<Actions<Of>[Name]> };

export interface Writer<Of extends Definitions = Definitions> {
  /** Makes the next tick's snapshot. The array is reused, so copy it to keep it. */
  write(values?: Values<Of>): Uint8Array;
}

interface Encoding {
  readonly rule: (slot: Placed) => Rule;
  write(snapshot: Uint8Array, slot: Placed, value: never, remainder: Float64Array): void;
}

function setLane(snapshot: Uint8Array, nibble: number, value: ButtonValue = false): void {
  let bits = readLane(snapshot, nibble);
  if (value === 'tap' || (value === true && !(bits & DOWN))) bits = (bits | DOWN) ^ PRESS_FLIP;
  if (value !== true && bits & DOWN)
    bits = ((bits & ~(DOWN | CANCEL)) ^ RELEASE_FLIP) | (value === 'cancel' ? CANCEL : 0);
  writeLane(snapshot, nibble, bits);
}

const vector = (part: Rule) => (): Rule => shape({ x: part, y: part });

const BUTTON: Encoding = {
  rule: () => oneOf([true, false, 'tap', 'cancel']),
  write: (snapshot, slot, value: ButtonValue) => setLane(snapshot, slot.nibble, value),
};

const ENCODINGS: Record<string, Encoding | undefined> = {
  button: BUTTON,
  gesture: BUTTON,
  axis: {
    rule: () => range(-1, 1),
    write(snapshot, slot, value: number = 0) {
      setLane(snapshot, slot.nibble, value <= -0.5);
      setLane(snapshot, slot.nibble + 1, value >= 0.5);
      writeTilt(snapshot, slot, { x: value, y: 0 });
    },
  },
  stick: {
    rule: vector(range(-1, 1)),
    write: (snapshot, slot, { x = 0, y = 0 }: Vector = {}) => writeTilt(snapshot, slot, { x, y }),
  },
  motion: {
    rule: vector(range(-8e6, 8e6)),
    write(snapshot, slot, { x = 0, y = 0 }: Vector = {}, remainder) {
      for (let i = 0; i < 2; i++) {
        const exact = remainder[i] + (i ? y : x) * MOTION_PARTS;
        remainder[i] = exact - Math.round(exact);
        writeInt(snapshot, slot.at + 4 * i, 4, readInt(snapshot, slot.at + 4 * i, 4) + Math.round(exact));
      }
    },
  },
  pointer: {
    rule: vector(range(0, 1)),
    write(snapshot, slot, { x, y }: Vector = {}) {
      if (x !== undefined) writeInt(snapshot, slot.at, 2, quantisePosition(x));
      if (y !== undefined) writeInt(snapshot, slot.at + 2, 2, quantisePosition(y));
    },
  },
  bytes: {
    rule: (slot) => (value, name) => {
      const length = (value as ArrayLike<number> | null)?.length;
      if (length !== slot.size) refuse(`${name} length`, length, 'right for this action', slot.size);
    },
    write: (snapshot, slot, data: ArrayLike<number> = []) => snapshot.set(data, slot.at),
  },
};

/** Makes snapshots from action values, with no bindings: for bots, and for tests of a simulation. */
export function createWriter<Of extends Definitions>(definitions: Of): Writer<Of> {
  const { slots, length } = layOut(definitions);
  const snapshot = new Uint8Array(length);
  snapshot[0] = PRESENT;
  const parts = slots.flatMap((slot) => {
    const encoding = ENCODINGS[slot.definition.kind];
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
