import type { Input } from '../core/input/input.js';
import { type Loop, type LoopOptions, loopUntil } from '../core/loop/loop.js';
import { readerOf } from '../core/reader/reader.js';
import { clockOf } from '../core/snapshot/layout.js';
import type { Emitter, PhaserListener, Physics } from './phaser-scene.js';
import { StepCounter } from './step-counter.js';

export type Hook = readonly [emitter: Emitter, events: readonly string[], listener: PhaserListener];

/** What ticks a scene's input. */
export interface Steps {
  readonly hooks?: readonly Hook[];
  /** Runs the ticks that this frame owes, and returns the `alpha` for `render`. */
  frame(time: number, delta: number): number;
  /** Forgets the last frame, so that time away owes nothing. */
  restart(): void;
}

export interface Stepped {
  readonly input: Pick<
    Input,
    'definitions' | 'tickRate' | 'paused' | 'tick' | 'update' | 'stepping' | 'pause' | 'resume'
  >;
  /** The game's step. */
  readonly tick: (() => void) | undefined;
  readonly timing: LoopOptions['timing'];
  live(): boolean;
}

const hasElapsed = ({ input }: Stepped): boolean => !!clockOf(readerOf(input).layout);

/** One tick of the input and of the game, which is `ms` long if that is given. */
function runTick({ input, tick }: Stepped, ms?: number): void {
  if (ms === undefined) input.tick();
  else input.update(ms);
  if (!tick) return;
  let threw = true;
  input.stepping?.(true);
  try {
    tick();
    threw = false;
  } finally {
    input.stepping?.(false, threw);
  }
}

export function frameSteps(game: Stepped): Steps {
  const timed = hasElapsed(game);
  let last: number | undefined;
  return {
    frame(time, delta) {
      // Phaser's delta is a mean of ten frames. It leaves out stalls, and is capped at the target frame's length for
      // 120 frames after each focus, so a hold would take twice as long at 30 Hz.
      const ms = last === undefined ? delta : time - last;
      last = time;
      runTick(game, timed ? ms : undefined);
      return 1;
    },
    restart() {
      last = undefined;
    },
  };
}

export function loopSteps({ input, tick, timing, live }: Stepped): Steps {
  let loop: Loop | undefined;
  return {
    frame(time) {
      // Stop as soon as a tick pauses the scene. A further tick would be recorded, though the game never took that
      // step.
      loop ??= loopUntil(input, { timing, tick: () => tick?.() }, () => !live());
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
export function physicsSteps(game: Stepped, physics: Physics, sceneEvents: Emitter): Steps {
  const { tickRate } = game.input;
  const timed = hasElapsed(game);
  const standIn = loopSteps(game);
  const counter = new StepCounter(tickRate);
  let following = false;
  let length: number | undefined;
  let ticking = false;

  /** Chooses once for a whole frame, or the world and the loop might both tick in it. */
  function choose(_time: number, delta = 0): void {
    const rate = physics.rateNow();
    const isKnown = !rate || physics.keepsTime();
    // An input with `elapsed()` keeps real time at any rate, so it can follow a world into slow motion.
    following = isKnown ? rate === tickRate || (timed && rate >= 1) : counter.frame(delta);
    length = isKnown && timed ? 1000 / rate : undefined;
    if (isKnown) counter.reset();
    if (following) standIn.restart();
  }

  /** A step that the game takes from its `tick` is part of that tick. */
  function onStep(): void {
    if (ticking || !game.live()) return;
    counter.step();
    if (!following) return;
    ticking = true;
    try {
      runTick(game, length);
    } finally {
      ticking = false;
    }
  }

  return {
    hooks: [
      [sceneEvents, ['preupdate'], choose],
      [physics.world, [physics.event], onStep],
    ],
    frame(time, delta) {
      if (following) return 1;
      ticking = true;
      try {
        return standIn.frame(time, delta);
      } finally {
        ticking = false;
      }
    },
    restart: standIn.restart,
  };
}
