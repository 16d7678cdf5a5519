import { type ActionBindings, rawTiltOf } from '../../core/mapper/index.js';
import { type Readable, readerOf } from '../../core/reader/reader.js';
import type { Slot } from '../../core/snapshot/slot.js';
import type { Press } from '../trace/press.js';

/** A stick or an axis on one tick. */
export interface Dial {
  readonly name: string;
  readonly x: number;
  /** An axis has none. */
  readonly y: number | undefined;
  /** Its analog control before the dead zone. A recording does not know it, and keys have none. */
  readonly analog?: { readonly x: number; readonly y: number; readonly deadZone: number; readonly axial: boolean };
}

/** One tick. */
export interface Moment {
  readonly tick: number;
  readonly time: number;
  readonly snapshot: Uint8Array;
  readonly dials: readonly Dial[];
  readonly contexts?: readonly string[];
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

export function dialsOf(target: Readable, bound?: readonly ActionBindings[]): Dial[] {
  return readerOf(target).layout.slots.flatMap(({ name, lanes }, index) => {
    if (lanes < 2) return [];
    const { value, x = value, y } = target.actions[name] as Record<string, number>;
    return [{ name, x, y, analog: bound && rawTiltOf(bound[index]) }];
  });
}
