import { ofType, oneOf, range, refuse, shape } from '../check/rules.js';

/** What a loop drives. Every input is one. */
export interface Tickable {
  readonly tickRate: number;
  readonly paused: boolean;
  tick(until?: number, all?: boolean): unknown;
  /**
   * A loop calls this with true before the game's `tick` callback and with false after it, so that a change made in
   * between counts from the end of that tick.
   */
  stepping?(inside: boolean): void;
  pause(): void;
  resume(): void;
}

export interface LoopOptions {
  /** One step of the simulation. The inputs have just ticked. */
  tick(): void;
  /**
   * `'exact'` gives each event to the tick that its stamp falls in. `'eager'`, the default, also gives a frame's last
   * tick all that has arrived since.
   */
  readonly timing?: 'eager' | 'exact';
  /** The rate while the list of inputs is empty. Default 60. */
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

/** In ticks. A time that misses a tick's border by a rounding error is on it. */
const HAIR = 1e-7;
/** In milliseconds. Two frame times that each jitter by 1 can be 2 closer than they should be. */
const JITTER = 2.5;

export const LOOP_RULES = { tick: ofType('function'), timing: oneOf(['eager', 'exact']), tickRate: range(1, 1000) };

/** A fixed-step loop for a clock that you own. `inputs` may be a list that the game changes in place. */
export function createLoop(inputs: Tickable | readonly Tickable[], options: LoopOptions): Loop {
  shape(LOOP_RULES, 'tick')(options, 'loop options');
  const all = (Array.isArray(inputs) ? inputs : [inputs]) as readonly Tickable[];
  for (const input of all) ofType('function')(input?.tick, 'input.tick');
  const eager = options.timing !== 'exact';
  // Fields, because a closure's variables would allocate for every fraction. `origin` is when tick 0 began.
  const clock = { rate: options.tickRate ?? 60, origin: 0, last: 0, ticks: 0, alpha: 0 };
  let running = false;
  // The callback may change the list, so the inputs that were told of it are kept apart.
  const told: (Tickable | undefined)[] = [];

  function stepGame(): void {
    let count = 0;
    try {
      for (; count < all.length; count++) {
        told[count] = all[count];
        all[count].stepping?.(true);
      }
      options.tick();
    } finally {
      for (let i = 0; i < count; i++) {
        told[i]?.stepping?.(false);
        told[i] = undefined;
      }
    }
  }

  const loop = {
    paused: false,
    frame(now: number): number {
      if (!Number.isFinite(now)) refuse('frame time', now, 'a finite number');
      const rate = all[0]?.tickRate ?? clock.rate;
      for (let i = 0; i < all.length; i++) {
        if (all[i].tickRate !== rate) refuse('tickRate', all[i].tickRate, "that of the loop's other inputs", rate);
        // An input may have joined the list since the pause began.
        if (loop.paused && !all[i].paused) all[i].pause();
      }
      const step = 1000 / rate;
      const sinceLast = (now - clock.last) / step;
      clock.last = now;
      if (!running || rate !== clock.rate) {
        running = !loop.paused;
        clock.rate = rate;
        clock.origin = now - clock.alpha * step;
        clock.ticks = 0;
        return clock.alpha;
      }

      const elapsed = (now - clock.origin) / step;
      let due = Math.floor(elapsed + HAIR);
      // A display in step with the game puts every frame on a tick's border, where jitter would give 0 ticks and
      // then 2. So a frame of the usual length may run its last tick a little early.
      const usual = Math.round(sinceLast);
      const slack = Math.min(JITTER / step, 0.25);
      if (eager && Math.abs(sinceLast - usual) < slack && clock.ticks + usual - elapsed < slack) {
        due = Math.max(due, clock.ticks + usual);
      }
      clock.ticks = Math.max(clock.ticks, due - Math.max(1, rate >> 2));
      if (due >= clock.ticks) clock.alpha = Math.max(0, elapsed - due);

      while (running && clock.ticks < due) {
        const until = clock.origin + (++clock.ticks - HAIR) * step;
        for (let i = 0; i < all.length; i++) all[i].tick(until, eager && clock.ticks === due);
        stepGame();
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
