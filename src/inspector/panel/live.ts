import type { Input } from '../../core/input/input.js';
import { mapperOf } from '../../core/input/parts.js';
import { readerOf } from '../../core/reader/reader.js';
import type { NetStats } from '../../net/index.js';
import { traceWith } from '../trace/trace.js';
import { focusedWidget } from './focus.js';
import { type Moment, readingsOf, type TickHistory } from './history.js';

/** How many ticks and frames are kept: a minute at 60 Hz. */
const KEPT = 3600;
const KEPT_PRESSES = 200;

export function keep<Item>(list: Item[], item: Item): void {
  if (list.push(item) > KEPT) list.shift();
}

/** Keeps the recent past of a live input. `history` gives a copy that later ticks leave alone. */
export function follow(input: Input, frames: readonly number[], net?: { readonly stats: NetStats }) {
  const traced = traceWith(focusedWidget, input, { limit: KEPT_PRESSES });
  const reader = readerOf(input);
  const began = performance.now();
  const moments: Moment[] = [];
  /** Browsers round the clock, and the ticks of one frame must still be told apart. */
  const now = (): number => Math.max(performance.now(), (moments.at(-1)?.time ?? 0) + 0.001);
  const unobserve = reader.observe({
    afterTick(snapshot) {
      const readings = readingsOf(input, mapperOf(input).actions);
      const state = { snapshot: snapshot.slice(), contexts: input.contexts, net: net && { ...net.stats } };
      keep(moments, { tick: traced.ticks - 1, time: now(), ...state, ...readings });
    },
  });

  return {
    history: (): TickHistory => ({
      slots: reader.layout.slots,
      start: moments.length === KEPT ? moments[0].time : began,
      end: now(),
      frames: [...frames],
      moments: [...moments],
      presses: traced.presses,
    }),
    stop(): void {
      unobserve();
      traced.stop();
    },
  };
}
