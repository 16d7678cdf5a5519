import { ofType, oneOf, range, refuse, shape } from '../check/rules.js';
import { advance, createClock, HAIR } from './clock.js';
import { createTicker, type Tickable } from './ticker.js';

export type { Tickable };

export interface LoopOptions {
  /** One step of the simulation. The inputs have just ticked. */
  tick(): void;
  /**
   * `'exact'` gives each event to the tick that its stamp falls in. `'eager'` also gives a frame's last tick all that
   * has arrived since. That is the default, unless an action has `subTick`.
   */
  readonly timing?: 'eager' | 'exact';
  /** The rate while the list of inputs is empty. Default 60. Otherwise the loop runs at its inputs' rate. */
  readonly tickRate?: number;
}

export interface Loop {
  readonly paused: boolean;
  /**
   * Runs the ticks that are due at `now`, and returns how far the next one is along, from 0 up to 1. If `tick`
   * throws, so does this; that tick is over, and the next frame runs the rest.
   */
  frame(now: number): number;
  pause(): void;
  resume(): void;
}

export const LOOP_RULES = { tick: ofType('function'), timing: oneOf(['eager', 'exact']), tickRate: range(1, 1000) };

const isExact = (input: Tickable): unknown => input.exact;
const isStopped = (input: Tickable): unknown => input.stopped;
const isOnline = (input: Tickable): unknown => input.online;
const standsStill = (inputs: readonly Tickable[]): boolean => inputs.some(isStopped) && !inputs.some(isOnline);

/** A replay, a sender or a peer speeds the game up or slows it down, so its rate wins over that of a plain input. */
function rateOf(inputs: readonly Tickable[], otherwise: number): number {
  for (let i = 0; i < inputs.length; i++) if (inputs[i].speed) return inputs[i].tickRate;
  return inputs[0]?.tickRate ?? otherwise;
}

/** Whether two inputs were made for the same tick rate, whatever speed either runs at now. */
const keepsPace = (one: Tickable, other: Tickable): boolean =>
  one.tickRate === other.tickRate ||
  Math.abs(one.tickRate / (one.speed ?? 1) - other.tickRate / (other.speed ?? 1)) <= 1e-6;

/** A lone input always sets the rate, so asking the loop for another is a mistake. A replay's rate includes its speed. */
function checkRate({ tickRate, speed = 1 }: Tickable, asked = tickRate): void {
  if (asked === tickRate || asked * speed === tickRate) return;
  refuse('tickRate', asked, `the input's, which is ${tickRate}. Give it to createInput(), not to the loop`);
}

/** A fixed-step loop for a clock that you own. `inputs` may be a list that the game changes in place. */
export function createLoop(inputs: Tickable | readonly Tickable[], options: LoopOptions): Loop {
  return loopUntil(inputs, options);
}

/** Once `hasEnded`, no further tick runs: it would take presses from the inputs that no game would see. */
export function loopUntil(
  inputs: Tickable | readonly Tickable[],
  options: LoopOptions,
  hasEnded?: () => boolean,
): Loop {
  shape(LOOP_RULES, 'tick')(options, 'loop options');
  const all = (Array.isArray(inputs) ? inputs : [inputs]) as readonly Tickable[];
  for (const input of all) {
    if (typeof input?.tick !== 'function') refuse('input', input, 'an input, or anything else with a tick()');
  }
  if (all !== inputs) checkRate(all[0], options.tickRate);
  const clock = createClock(options.tickRate ?? 60);
  let running = false;
  const ticker = createTicker(all);
  const end = { until: Infinity, all: true };
  const step = (): void => options.tick();

  const loop = {
    paused: false,
    frame(now: number): number {
      if (!Number.isFinite(now)) refuse('frame time', now, 'a finite number');
      clock.rate = rateOf(all, clock.rate);
      for (let i = 0; i < all.length; i++) {
        const input = all[i];
        if (!keepsPace(input, all[0]))
          refuse('tickRate', input.tickRate, "that of the loop's other inputs", clock.rate);
        // An input may have joined the list since the pause began.
        if (loop.paused && !input.paused) input.pause();
      }
      const stopped = standsStill(all);
      // The first frame, and each frame of a pause, only sets the clock: the game owes no ticks for that time.
      if (!running || stopped) {
        running = !loop.paused && !stopped;
        clock.now = now;
        clock.owed = clock.alpha;
        clock.framesSinceTick = 0;
        return clock.alpha;
      }

      const eager = options.timing ? options.timing === 'eager' : !all.some(isExact);
      for (let due = advance(clock, now, eager); running && due > 0 && !hasEnded?.() && !standsStill(all); due--) {
        // A press that came after the frame's last tick ended would otherwise wait a whole frame.
        end.all = clock.setBack || (eager && due === 1);
        clock.setBack = false;
        clock.framesSinceTick = 0;
        end.until = clock.now - ((--clock.owed + HAIR) * 1000) / clock.rate;
        ticker.run(step, end);
        // In a replay of a variable timestep each tick has its own length, so the time that is left is counted again.
        const rate = rateOf(all, clock.rate);
        if (rate === clock.rate) continue;
        clock.owed *= rate / clock.rate;
        clock.rate = rate;
        due = 1 + Math.floor(clock.owed + HAIR);
        clock.alpha = Math.max(0, clock.owed - due + 1);
      }
      return clock.alpha;
    },
    pause(): void {
      loop.paused = true;
      running = false;
      for (const input of all) input.pause();
    },
    resume(): void {
      loop.paused = false;
      for (const input of all) input.resume();
    },
  };
  return loop;
}
