import type { Input } from '../../core/input/input.js';
import { mapperOf } from '../../core/mapper/index.js';
import { observe, readerOf } from '../../core/reader/reader.js';
import { trace } from '../trace/trace.js';
import { dialsOf, type Moment, type TickHistory } from './history.js';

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

export function follow(input: Input): Live {
  const traced = trace(input, { limit: KEPT_PRESSES });
  const { slots } = readerOf(input).layout;
  const began = performance.now();
  const frames: number[] = [];
  const moments: Moment[] = [];
  const unobserve = observe(input, {
    afterTick(snapshot) {
      // Browsers round the clock, and the ticks of one frame must still be told apart.
      const time = Math.max(performance.now(), (moments.at(-1)?.time ?? 0) + 0.001);
      const dials = dialsOf(input, mapperOf(input).actions);
      keep(moments, { tick: traced.ticks - 1, time, snapshot: snapshot.slice(), dials, contexts: input.contexts });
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
