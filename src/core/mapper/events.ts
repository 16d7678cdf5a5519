import type { Watch } from './parts.js';

/** When this many events have not been taken, they are routed early. Lanes then bound what is kept. */
const CAPACITY = 16384;
/** A stamp this many milliseconds ahead is from another clock, and waiting for it could take for ever. */
const HORIZON = 600_000;

// An event is seven numbers: its time, and these.
export const CHANGE = 1;
export const VALUE = 2;
export const X = 3;
export const Y = 4;
export const DX = 5;
export const DY = 6;
export const STRIDE = 7;

/** The events that have arrived and that no tick has taken, in arrival order. */
export interface Events {
  count: number;
  /** For each event, whose it is, and its numbers. */
  readonly watches: readonly Watch[];
  numbers: Float64Array;
  /** How often `take` has run. */
  pass: number;
  /** `take` leaves the events stamped at or after this. */
  until: number;
  /** Queues the state that the watch's control has now. */
  push(watch: Watch, change: number): void;
  /** Routes what is due, or with `all` everything. */
  take(all?: boolean): void;
  /** Shows each event without taking it, and without touching its watch. */
  peek(visit: (watch: Watch, change: number, numbers: Float64Array, at: number) => void): void;
}

export function createEvents(route: (watch: Watch, change: number) => void): Events {
  const watches: Watch[] = [];
  let numbers = new Float64Array(STRIDE * 32);

  const events: Events = {
    count: 0,
    watches,
    numbers,
    pass: 0,
    until: Infinity,
    push(watch, change) {
      if (events.count === CAPACITY) events.take(true);
      const at = events.count * STRIDE;
      if (at === numbers.length) {
        const full = numbers;
        events.numbers = numbers = new Float64Array(at * 2);
        numbers.set(full);
      }
      const { control } = watch;
      watches[events.count++] = watch;
      numbers[at] = control.time;
      numbers[at + CHANGE] = change;
      numbers[at + VALUE] = control.value;
      numbers[at + X] = control.x;
      numbers[at + Y] = control.y;
      numbers[at + DX] = control.dx;
      numbers[at + DY] = control.dy;
    },
    take(all) {
      let kept = 0;
      const pass = ++events.pass;
      for (let i = 0; i < events.count; i++) {
        const watch = watches[i];
        const at = i * STRIDE;
        const ahead = numbers[at] - events.until;
        // Stamps arrive out of order, but a release must never overtake its press.
        if (!all && (watch.heldBackIn === pass || (ahead >= 0 && ahead < HORIZON))) {
          watch.heldBackIn = pass;
          if (kept < i) numbers.copyWithin(kept * STRIDE, at, at + STRIDE);
          watches[kept++] = watch;
          continue;
        }
        watch.time = numbers[at];
        watch.value = numbers[at + VALUE];
        watch.x = numbers[at + X];
        watch.y = numbers[at + Y];
        watch.dx = numbers[at + DX];
        watch.dy = numbers[at + DY];
        route(watch, numbers[at + CHANGE] | 0);
      }
      events.count = kept;
    },
    peek(visit) {
      for (let i = 0; i < events.count; i++) visit(watches[i], numbers[i * STRIDE + CHANGE] | 0, numbers, i * STRIDE);
    },
  };
  return events;
}
