import type { Input } from '../../core/input/input.js';
import { mapperOf } from '../../core/input/parts.js';
import { observe, readerOf } from '../../core/reader/reader.js';
import type { NetStats } from '../../net/index.js';
import { traceWith } from '../trace/trace.js';
import { focusedWidget } from './focus.js';
import { type Moment, readingsOf, type TickHistory } from './history.js';

/** How many ticks and frames are kept: a minute at 60 Hz. */
const KEPT = 3600;
const KEPT_PRESSES = 200;

/** The recent past of a live input. */
export interface Live {
  frame(time: number): void;
  /** A copy that later ticks leave alone. */
  history(): TickHistory;
  stop(): void;
}

function keep<Item>(list: Item[], item: Item): void {
  if (list.push(item) > KEPT) list.shift();
}

export function follow(input: Input, net?: { readonly stats: NetStats }): Live {
  const traced = traceWith(focusedWidget, input, { limit: KEPT_PRESSES });
  const { slots } = readerOf(input).layout;
  const began = performance.now();
  const frames: number[] = [];
  const moments: Moment[] = [];
  const unobserve = observe(input, {
    afterTick(snapshot) {
      // Browsers round the clock, and the ticks of one frame must still be told apart.
      const time = Math.max(performance.now(), (moments.at(-1)?.time ?? 0) + 0.001);
      const state = {
        ...readingsOf(input, mapperOf(input).actions),
        contexts: input.contexts,
        net: net && { ...net.stats },
      };
      keep(moments, { tick: traced.ticks - 1, time, snapshot: snapshot.slice(), ...state });
    },
  });

  return {
    frame: (time) => keep(frames, time),
    history: () => ({
      slots,
      start: moments.length === KEPT ? moments[0].time : began,
      end: Math.max(performance.now(), moments.at(-1)?.time ?? 0),
      frames: [...frames],
      moments: [...moments],
      presses: traced.presses,
    }),
    stop() {
      unobserve();
      traced.stop();
    },
  };
}
