import { ofType, range, shape } from '../../core/check/rules.js';
import { buttonName } from '../../core/controls/catalog.js';
import type { Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import { mapperOf } from '../../core/input/parts.js';
import {
  type Fate,
  foremostFirst,
  observePresses,
  type PressResult,
  type RawPress,
  untakenPresses,
} from '../../core/mapper/index.js';
import { playerOf } from '../../core/player/player.js';
import { observe } from '../../core/reader/reader.js';
import type { Change, Control } from '../../core/source/control.js';
import { isOpposed, type Press } from './press.js';

export interface TraceOptions {
  /** How many presses are kept. Default 1000. */
  readonly limit?: number;
  /** The clock that stamps the source's events. Default `performance.now`. */
  readonly now?: () => number;
}

export interface Trace {
  /** The latest presses, oldest first, as they stand now. Each read gives a new list. */
  readonly presses: Press[];
  /** How many ticks have run since the trace began. */
  readonly ticks: number;
  /** Stops following the input. What was traced stays readable. */
  stop(): void;
}

interface TracedPress extends Pick<Press, 'control' | 'device' | 'time'> {
  readonly results: readonly PressResult[];
}

/** Follows an input, and says what became of each press. It changes nothing that the game reads, and needs no DOM. */
export function trace<Of extends Definitions>(target: Input<Of>, options: TraceOptions = {}): Trace {
  return traceWith(() => undefined, target as unknown as Input, options);
}

/** `whereTo` names what took a press that went to the page. */
export function traceWith(whereTo: () => string | undefined, input: Input, options: TraceOptions): Trace {
  const mapper = mapperOf(input);
  shape({ limit: range(1, 1_000_000, true), now: ofType('function') })(options, 'trace options');
  const { limit = 1000, now = () => performance.now() } = options;
  const entries: TracedPress[] = [];
  /** Only the reader knows whether a delivered press lost to its opposite, so these run after the tick. */
  const afterTick: (() => void)[] = [];
  let ticks = 0;
  let stopped = false;

  const only = (fate: Fate, by?: string): PressResult[] => [{ outcome: { fate, ...(by && { by }) } }];
  const entryOf = ({ control, side, time }: RawPress, results: readonly PressResult[]): TracedPress => ({
    control: buttonName(control.info, side),
    device: control.device,
    time: Number.isFinite(time) ? time : now(),
    results,
  });

  function keep(entry: TracedPress): void {
    if (entry.results.length && entries.push(entry) > limit) entries.shift();
  }

  /** What becomes of these presses is decided only when a tick takes them, unless the input is paused. */
  const untaken = (): TracedPress[] =>
    untakenPresses(mapper).map((press) => entryOf(press, only(input.paused ? 'paused' : 'waiting')));

  function hear(control: Control, change: Change): undefined {
    if (change === 'withheld') keep(entryOf({ control, side: 1, time: control.time }, only('typed', whereTo())));
  }

  const stops = [
    observePresses(mapper, {
      routed: (press, results) => keep(entryOf(press, results)),
      delivered: ({ time }, result, slot, lane) =>
        afterTick.push(() => {
          const fate = isOpposed(slot, lane, input.actions[slot.name]) ? 'opposed' : 'delivered';
          const delay = Math.max(0, now() - time);
          result.outcome = { ...result.outcome, fate, tick: ticks - 1, ...(delay < Infinity && { delay }) };
        }),
    }),
    observe(input, {
      beforeTick: () => ticks++,
      afterTick() {
        for (const decide of afterTick.splice(0)) decide();
      },
    }),
    ...playerOf(input).hubs.map((hub) => hub.listen({ hear })),
  ];

  return {
    get presses() {
      const all = [...entries, ...(stopped ? [] : untaken())].sort((a, b) => a.time - b.time).slice(-limit);
      return all.map(({ results, ...press }) => {
        const outcomes = results.map((result) => result.outcome).sort(foremostFirst);
        return { ...press, ...outcomes[0], outcomes };
      });
    },
    get ticks() {
      return ticks;
    },
    stop() {
      if (stopped) return;
      stopped = true;
      for (const entry of untaken()) keep(entry);
      for (const stop of stops) stop();
    },
  };
}
