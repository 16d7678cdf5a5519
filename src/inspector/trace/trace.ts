import { ofType, range, refuse, shape } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { type Input, mapperOf } from '../../core/input/input.js';
import { VALUE } from '../../core/mapper/events.js';
import { PRESS_AT, RELEASE_AT, type Watch } from '../../core/mapper/parts.js';
import { observe } from '../../core/reader/reader.js';
import { type Control, MOVED, WITHHELD } from '../../core/source/hub.js';
import { foremostFirst, judge, type Verdict } from './judge.js';
import type { Fate, Press } from './press.js';
import { createQueues } from './queues.js';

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

interface Entry extends Pick<Press, 'control' | 'device' | 'time'> {
  readonly verdicts: readonly Verdict[];
}

const STICK_SIDES: Record<string, string[]> = { X: ['StickLeft', 'StickRight'], Y: ['StickUp', 'StickDown'] };

/** Half an axis goes by the name that binds it to a button. */
function nameOf({ name }: Control, side: number): string {
  const half = side > 0 ? 1 : 0;
  if (name.startsWith('PadAxis')) return name + ['Minus', 'Plus'][half];
  return name.replace(/(?<=^Pad(?:Left|Right))[XY]$/, (axis) => STICK_SIDES[axis][half]);
}

/** Notes a control's new value. Returns the way that this pressed it, or 0. */
function cross(sides: Map<Control, number>, control: Control, value: number): number {
  const was = sides.get(control) ?? 0;
  const side = value * was > RELEASE_AT ? was : Math.abs(value) >= PRESS_AT ? Math.sign(value) : 0;
  sides.set(control, side);
  return side === was ? 0 : side;
}

/** Follows an input, and says what became of each press. It changes nothing that the game reads, and needs no DOM. */
export function trace<Of extends Definitions>(target: Input<Of>, options: TraceOptions = {}): Trace {
  if (typeof target?.setContexts !== 'function') refuse('input', target, 'from createInput()');
  shape({ limit: range(1, 1_000_000, true), now: ofType('function') })(options, 'trace options');
  const { limit = 1000, now = () => performance.now() } = options;
  const input = target as unknown as Input;
  const mapper = mapperOf(input);
  const queues = createQueues(input);
  const entries: Entry[] = [];
  let { dropped } = input;
  let ticks = 0;
  let stopped = false;

  const sides = new Map<Control, number>();
  const watched = new Map<Control, number>();
  mapper.events.peek((watch) => watched.set(watch.control, watch.value));
  for (const control of mapper.hubs.flatMap((hub) => hub.controls)) {
    cross(sides, control, watched.get(control) ?? control.value);
  }

  const only = (fate: Fate): Verdict[] => [{ outcome: { fate } }];
  const entryOf = (control: Control, side: number, stamp: number, verdicts: Verdict[]): Entry => ({
    control: nameOf(control, side),
    device: control.device,
    time: Number.isFinite(stamp) ? stamp : now(),
    verdicts,
  });

  function keep(entry: Entry): void {
    if (entry.verdicts.length && entries.push(entry) > limit) entries.shift();
  }

  function routed(watch: Watch, change: number): void {
    const admitted = new Map(watch.links.flatMap((link) => [...queues.admit(link.action, watch.time)]));
    const side = change === MOVED ? 0 : cross(sides, watch.control, watch.value);
    const routing = { watch, side, admitted, dropped: input.dropped > dropped };
    dropped = input.dropped;
    if (side) keep(entryOf(watch.control, side, watch.time, judge(input, routing)));
  }

  /** The presses that no tick has taken. What becomes of them is decided only then, unless the input is paused. */
  function untaken(): Entry[] {
    const ahead = new Map(sides);
    const found: Entry[] = [];
    mapper.events.peek(({ control }, change, numbers, at) => {
      const side = change === MOVED ? 0 : cross(ahead, control, numbers[at + VALUE]);
      if (side) found.push(entryOf(control, side, numbers[at], only(input.paused ? 'paused' : 'waiting')));
    });
    return found;
  }

  function hear(control: Control, change: number): undefined {
    if (change === WITHHELD) keep(entryOf(control, 1, control.time, only('typed')));
  }

  // The mapper has room for one such function, and a test may trace an input that the panel traces too.
  const earlier = mapper.routed;
  const chained = (watch: Watch, change: number): void => {
    earlier?.(watch, change);
    if (!stopped) routed(watch, change);
  };
  mapper.routed = chained;
  const settle = (): void => queues.settle(ticks - 1, now());
  const stops = [
    observe(input, { beforeTick: () => ticks++, afterTick: settle, changed: settle }),
    ...mapper.hubs.map((hub) => hub.listen({ hear })),
  ];

  return {
    get presses() {
      const all = [...entries, ...(stopped ? [] : untaken())].sort((a, b) => a.time - b.time).slice(-limit);
      return all.map(({ verdicts, ...press }) => {
        const outcomes = verdicts.map((verdict) => verdict.outcome).sort(foremostFirst);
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
      if (mapper.routed === chained) mapper.routed = earlier;
      for (const stop of stops) stop();
    },
  };
}
