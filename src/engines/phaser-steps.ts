import type { Input } from '../core/input/input.js';
import { type Loop, type LoopOptions, loopUntil } from '../core/loop/loop.js';
import { createTicker } from '../core/loop/ticker.js';
import { readerOf } from '../core/reader/reader.js';
import { clockOf } from '../core/snapshot/layout.js';
import type { Hook, Physics } from './phaser-scene.js';
import { StepCounter } from './step-counter.js';

/** What ticks a scene's input. */
export interface Steps {
  readonly hooks?: readonly Hook[];
  /** A frame begins. `ms` is its real length, and `delta` is what Phaser takes it to be. */
  begin?(ms: number, delta: number): void;
  /** Runs the ticks that this frame owes, and returns the `alpha` for `render`. */
  frame(time: number, ms: number): number;
  /** Forgets the last frame, so that time away owes nothing. */
  restart?(): void;
}

export interface Stepped {
  readonly input: Input;
  /** The game's step. */
  readonly tick: (() => void) | undefined;
  readonly timing: LoopOptions['timing'];
  /** False once the scene has stopped running, or has been told to. */
  mayTick(): boolean;
}

const hasElapsed = ({ input }: Stepped): boolean => !!clockOf(readerOf(input).layout);

/** Gives what runs one tick of the input and of the game. With `elapsed()` that tick is `ms` long. */
function tickRunner(game: Stepped): (ms: number) => void {
  const { input, tick } = game;
  let length = 0;
  const tickInput = hasElapsed(game) ? () => input.update(length) : () => input.tick();
  const ticker = createTicker([{ tick: tickInput, stepping: input.stepping }]);
  return (ms) => {
    length = ms;
    if (tick && !input.stopped) ticker.run(tick);
    else tickInput();
  };
}

/** It ticks even in a scene that has been told to stop, whose `update()` would otherwise read the last press again. */
export function frameSteps(game: Stepped): Steps {
  const runTick = tickRunner(game);
  return {
    frame(_time, ms) {
      runTick(ms);
      return 1;
    },
  };
}

export function loopSteps({ input, tick, timing, mayTick }: Stepped): Steps {
  let loop: Loop | undefined;
  return {
    frame(time) {
      loop ??= loopUntil(input, { timing, tick: () => tick?.() }, () => !mayTick());
      return loop.frame(time);
    },
    restart() {
      loop = undefined;
    },
  };
}

/**
 * One tick for each physics step, while those come at the input's tick rate. When the physics is paused or slowed,
 * Tickwise's loop ticks instead, because buffers, repeats and recordings all assume that rate.
 */
export function physicsSteps(game: Stepped, physics: Physics): Steps {
  const { tickRate } = game.input;
  const timed = hasElapsed(game);
  const runTick = tickRunner(game);
  const standIn = loopSteps(game);
  const counter = new StepCounter(tickRate);
  let following = false;
  let ticking = false;
  let stepLength = 0;
  /** The time that no step has used yet, by the world's clock and by the real one. */
  let worldTime = 0;
  let realTime = 0;

  /** Chooses once for a whole frame, or the world and the loop might both tick in it. */
  function begin(ms: number, delta: number): void {
    const rate = physics.rateNow();
    const isKnown = !rate || physics.keepsTime();
    // An input with `elapsed()` keeps real time at any rate, so it can follow a world into slow motion.
    following = isKnown ? rate === tickRate || (timed && rate >= 1) : counter.frame(timed ? ms : delta);
    if (isKnown) counter.reset();
    if (following) standIn.restart?.();
    stepLength = 1000 / (isKnown ? rate : tickRate);
    worldTime = following ? worldTime + (physics.goesByDelta ? delta : ms) : 0;
    realTime = following ? realTime + ms : 0;
  }

  /** A step that uses some share of the world's time took the same share of the real time. */
  function takeStepTime(): number {
    const ms = realTime * Math.min(1, stepLength / worldTime);
    worldTime = Math.max(0, worldTime - stepLength);
    realTime -= ms;
    return ms;
  }

  /** A step that the game takes from its `tick` is part of that tick. */
  function onStep(): void {
    if (ticking || !game.mayTick()) return;
    counter.step();
    if (!following) return;
    ticking = true;
    try {
      runTick(takeStepTime());
    } finally {
      ticking = false;
    }
  }

  return {
    hooks: [[physics.world, [physics.event], onStep]],
    begin,
    frame(time, ms) {
      if (following) return 1;
      ticking = true;
      try {
        return standIn.frame(time, ms);
      } finally {
        ticking = false;
      }
    },
    restart: standIn.restart,
  };
}
