import { ofType, shape } from '../core/check/rules.js';
import { LOOP_RULES, type LoopOptions, loopUntil, type Tickable } from '../core/loop/loop.js';

export interface RunOptions extends LoopOptions {
  /** Draws a frame, also while paused. `alpha` is how far the next tick is along, from 0 up to 1. */
  render?(alpha: number): void;
}

export interface Running {
  readonly paused: boolean;
  /** Stops the ticks and pauses the inputs. Rendering goes on. */
  pause(): void;
  resume(): void;
  /** Ends the loop for good: no callback runs after this. The inputs are left as they are. */
  stop(): void;
}

/** In milliseconds. A frame whose time is older than this was held up by a stall. */
const STALE = 25;

/**
 * Runs a fixed-step loop on animation frames. `inputs` may be a list that the game changes in place. If a callback
 * throws, the error reaches the page, that frame ends, and the next one goes on with the next tick.
 */
export function run(inputs: Tickable | readonly Tickable[], options: RunOptions): Running {
  shape({ ...LOOP_RULES, render: ofType('function') }, 'tick')(options, 'run options');
  let stopped = false;
  const { timing, tickRate } = options;
  const loop = loopUntil(inputs, { timing, tickRate, tick: () => options.tick() }, () => stopped);

  function frame(time: number): void {
    request = requestAnimationFrame(frame);
    // After a stall, Chromium's next frame carries a time as old as the stall was long. Going by it would put every
    // press of the stall into one tick.
    const now = performance.now();
    const alpha = loop.frame(now - time > STALE ? now : time);
    if (!stopped) options.render?.(alpha);
  }
  let request = requestAnimationFrame(frame);

  return {
    get paused() {
      return loop.paused;
    },
    pause: loop.pause,
    resume: loop.resume,
    stop() {
      stopped = true;
      cancelAnimationFrame(request);
    },
  };
}
