import type { Input } from '../core/input/input.js';
import { type Loop, type LoopOptions, loopUntil } from '../core/loop/loop.js';
import { createTicker } from '../core/loop/ticker.js';
import { readerOf } from '../core/reader/reader.js';
import { clockOf } from '../core/snapshot/layout.js';
import { hook, isRunning, isToldToStop, onRunChange, type PhaserScene, type Physics } from './phaser-scene.js';
import { WorldPace } from './world-pace.js';

export interface StepOptions<Read> {
  /** One step of the simulation. The input has just ticked. */
  tick?(actions: Read): void;
  /** Called on each frame after its ticks. `alpha` is that of Tickwise's loop, or 1 when Phaser gives the steps. */
  render?(alpha: number): void;
  /**
   * What ticks the input: Arcade's or Matter's fixed step, Tickwise's loop, or each frame just before `update()`.
   * Default: `'physics'` with a `tick`, and `'frame'` without. The loop stands in while no world steps at `tickRate`.
   */
  readonly step?: 'physics' | 'loop' | 'frame';
  readonly timing?: LoopOptions['timing'];
}

/** Ticks a scene's input while the scene runs, until `signal` aborts. */
export function stepWithScene(
  scene: PhaserScene,
  input: Input,
  { tick, render, step, timing }: StepOptions<never>,
  physics: Physics | undefined,
  signal: AbortSignal,
): void {
  const timed = !!clockOf(readerOf(input).layout);
  const pace = physics && new WorldPace(physics, input.tickRate, timed);
  let loop: Loop | undefined;
  let lastTime: number | undefined;
  /** The length of the tick to come, for an input with `elapsed()`. */
  let length = 0;
  /** A physics step that the game takes from its `tick` is part of that tick. */
  let inTick = false;

  const runs = (): boolean => !signal.aborted && isRunning(scene);
  const hasEnded = (): boolean => !runs() || isToldToStop(scene);
  const tickInput = (): unknown => (timed ? input.update(length) : input.tick());
  const ticker = createTicker([{ tick: tickInput, stepping: input.stepping }]);
  const tickOnce = (): unknown => (tick && !input.stopped ? ticker.run(tickGame) : tickInput());

  function tickGame(): void {
    inTick = true;
    try {
      tick?.(input.actions as never);
    } finally {
      inTick = false;
    }
  }

  function beginFrame(time: number, delta = 0): void {
    // Phaser's delta is a mean of ten frames. It leaves out stalls, and is capped at the target frame's length for
    // 120 frames after each focus, so a hold would take twice as long at 30 Hz.
    length = lastTime === undefined ? delta : Math.max(0, time - lastTime);
    lastTime = time;
    pace?.frame(length, delta);
  }

  function worldStep(): void {
    if (!pace || inTick || hasEnded()) return;
    length = pace.step();
    if (pace.following) tickOnce();
  }

  function frame(time: number): void {
    if (!runs()) return;
    // This ticks even in a scene that has been told to stop, whose `update()` would otherwise read the last press again.
    if (step === 'frame') tickOnce();
    if (step === 'frame' || pace?.following) loop = undefined;
    else loop ??= loopUntil(input, { timing, tick: tickGame }, hasEnded);
    const alpha = loop ? loop.frame(time) : 1;
    if (runs()) render?.(alpha);
  }

  /** The time away must not be caught up. */
  function restart(): void {
    lastTime = loop = undefined;
  }

  hook(scene.sys.events, 'preupdate', beginFrame, signal);
  hook(scene.sys.events, 'update', frame, signal);
  if (physics) hook(physics.world, physics.event, worldStep, signal);
  onRunChange(scene, restart, signal);
}
