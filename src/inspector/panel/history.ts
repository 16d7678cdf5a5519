import { rawTiltOf } from '../../core/actions/tilt.js';
import { type Readable, readerOf } from '../../core/reader/reader.js';
import type { Slot } from '../../core/snapshot/slot.js';
import type { BoundAction } from '../../core/toolkit.js';
import type { NetStats } from '../../net/index.js';
import type { Press } from '../trace/press.js';

/** A stick or an axis on one tick, or in fractions of the element a pointer, cursor or drag. */
export interface Dial {
  readonly name: string;
  readonly x: number;
  /** An axis has none. */
  readonly y: number | undefined;
  /** Its analog control before the dead zone. A recording does not know it, and keys have none. */
  readonly analog?: { readonly x: number; readonly y: number; readonly deadZone: number; readonly axial: boolean };
  /** Only a pointer has this. A drag has a start and is `active` while down, and a cursor while over the element. */
  readonly pointer?: { readonly start?: readonly [x: number, y: number]; readonly active: boolean };
}

/** What the game reads on one tick, besides buttons. */
interface Readings {
  readonly dials: readonly Dial[];
  /** The name and the fields of each other action, such as a motion or the tick's length. */
  readonly values: readonly (readonly [name: string, text: string])[];
}

/** One tick. */
export interface Moment extends Readings {
  readonly tick: number;
  readonly time: number;
  readonly snapshot: Uint8Array;
  readonly contexts?: readonly string[];
  readonly net?: NetStats;
}

/** What the panel draws from: a live input's past, or a part of a recording. Every list is in time order. */
export interface TickHistory {
  readonly slots: readonly Slot[];
  /** The times between which it can be scrubbed. */
  readonly start: number;
  readonly end: number;
  readonly frames: readonly number[];
  readonly moments: readonly Moment[];
  readonly presses: readonly Press[];
}

/** The widths of the timeline, in milliseconds. */
export const SPANS = [2000, 500, 8000];

/** The index of the last moment at or before `time`, or -1. */
export function indexAt(moments: readonly Moment[], time: number): number {
  let index = moments.length - 1;
  while (index >= 0 && moments[index].time > time) index--;
  return index;
}

const UNDRAWN = ['pressedAt', 'heldMs', 'angle'];

const brief = (value: unknown): unknown => (typeof value === 'number' ? +value.toFixed(2) : value);

export function readingsOf(target: Readable, bound?: readonly BoundAction[]): Readings {
  const dials: Dial[] = [];
  const pointers: Dial[] = [];
  const values: [string, string][] = [];
  for (const [index, { name, shape, lanes, definition }] of readerOf(target).layout.slots.entries()) {
    const action = target.actions[name] as Record<string, number>;
    const { levels = [], pulses = [], writtenByGame, field } = definition.type;
    const { value, x = value, y, startX, startY, down, over } = action;
    const start = startX === undefined ? undefined : ([startX, startY] as const);
    if (shape === 'axis' || shape === 'stick') dials.push({ name, x, y, analog: bound && rawTiltOf(bound[index]) });
    else if (levels.includes('x')) pointers.push({ name, x, y, pointer: { start, active: !!(down ?? over ?? 1) } });
    // The timeline shows what a button does, and the figures show places and tilts.
    const keys = [...levels, ...pulses].filter((key) => UNDRAWN.includes(key) || !(lanes || levels.includes('x')));
    const fields = keys.map((key) => `${key} ${brief(field ? field(action as never, key) : action[key]) ?? 'none'}`);
    if (fields.length && !writtenByGame) values.push([name, fields.join(', ')]);
  }
  return { dials: [...dials, ...pointers], values };
}
