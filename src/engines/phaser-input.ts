import { anything, ofType, oneOf, refuse, shape } from '../core/check/rules.js';
import type { Actions, ContextOf, Definitions, NameOf } from '../core/definition.js';
import { createInput, INPUT_RULES, type Input, type InputOptions } from '../core/input/input.js';
import { LOOP_RULES, type LoopOptions } from '../core/loop/loop.js';
import {
  addHooks,
  checkScene,
  isRunning,
  isToldToStop,
  type PhaserScene,
  pausePhysics,
  physicsOf,
} from './phaser-scene.js';
import { gameSource } from './phaser-source.js';
import { frameSteps, loopSteps, physicsSteps } from './phaser-steps.js';

/** What `createControls` returns, whatever its actions are. */
interface InputMaker {
  input<Of extends Definitions<NameOf<Of>>>(
    actions: Of,
    options: Omit<InputOptions<ContextOf<Of>>, 'source'>,
  ): Input<Of>;
}

export interface SceneInputOptions<Of extends Definitions = Definitions> extends Partial<InputOptions<ContextOf<Of>>> {
  /** The player's controls, from `createControls`. The input then has their source, bindings and settings. */
  readonly controls?: InputMaker;
  /** One step of the simulation. The input has just ticked. */
  tick?(actions: Actions<Of>): void;
  /** Called on each frame after its ticks. `alpha` is that of Tickwise's loop, or 1 when Phaser gives the steps. */
  render?(alpha: number): void;
  /**
   * What ticks the input: Arcade's or Matter's fixed step, Tickwise's loop, or each frame just before `update()`.
   * Default: `'physics'` with a `tick`, and `'frame'` without. The loop stands in while no world steps at `tickRate`.
   */
  readonly step?: 'physics' | 'loop' | 'frame';
  readonly timing?: LoopOptions['timing'];
}

const isControls = (value: unknown): boolean => typeof (value as InputMaker | undefined)?.input === 'function';

const RULES = {
  ...INPUT_RULES,
  ...LOOP_RULES,
  source: anything,
  render: ofType('function'),
  step: oneOf(['physics', 'loop', 'frame']),
  controls: (value: unknown, name: string) => isControls(value) || refuse(name, value, 'from createControls()'),
};

/** Gives a scene an input that pauses while the scene does not run, and ends when it shuts down. Call it in `create()`. */
export function sceneInput<Of extends Definitions<NameOf<Of>>>(
  scene: PhaserScene,
  actions: Of,
  options: NoInfer<SceneInputOptions<Of>> = {},
): Input<Of> {
  checkScene(scene, 'sceneInput');
  if (isControls(actions)) refuse('actions', 'controls', 'definitions. Call sceneInput(scene, actions, { controls })');
  shape(RULES)(options, 'scene input options');

  const { game, events } = scene.sys;
  const { controls, tick, render, timing, step = tick ? 'physics' : 'frame', ...rest } = options;
  const physics = step === 'physics' ? physicsOf(scene) : undefined;
  const { tickRate = physics?.rate } = rest;
  if (physics?.keepsTime() && tickRate !== physics.rate) {
    refuse('tickRate', tickRate, "that of the scene's physics", physics.rate);
  }
  const input = controls
    ? controls.input(actions, { ...rest, tickRate })
    : createInput(actions, { ...rest, tickRate, source: rest.source ?? gameSource(game) });

  let ended = false;
  let pausedByGame = false;
  let resumePhysics: (() => void) | undefined;
  const live = (): boolean => !ended && isRunning(scene);
  let lastTime: number | undefined;
  let frameLength = 0;
  const mayTick = (): boolean => live() && !isToldToStop(scene);
  const stepped = { input: input as unknown as Input, tick: tick && (() => tick(input.actions)), timing, mayTick };
  const steps = physics ? physicsSteps(stepped, physics) : (step === 'frame' ? frameSteps : loopSteps)(stepped);

  /** Bodies would fly on through a `createPause`, with no tick to steer them. */
  function holdPhysics(held: boolean): void {
    if (held) resumePhysics ??= pausePhysics(scene);
    else {
      resumePhysics?.();
      resumePhysics = undefined;
    }
  }

  function beginFrame(time: number, delta = 0): void {
    holdPhysics(input.stopped);
    // Phaser's delta is a mean of ten frames. It leaves out stalls, and is capped at the target frame's length for
    // 120 frames after each focus, so a hold would take twice as long at 30 Hz.
    frameLength = lastTime === undefined ? delta : Math.max(0, time - lastTime);
    lastTime = time;
    steps.begin?.(frameLength, delta);
  }

  function frame(time: number): void {
    if (!live()) return;
    const alpha = steps.frame(time, frameLength);
    if (live()) render?.(alpha);
  }

  const { pause, resume, dispose } = input;

  /**
   * While `createPause` holds the input, the scene does not pause it too. A game that resumes both at once would lose a
   * press made before the next frame, which is when Phaser resumes the scene.
   */
  function followPause(): void {
    if (pausedByGame || game.isPaused || !(live() || input.stopped)) pause();
    else resume();
  }

  function followScene(): void {
    // Phaser fires these events for a hidden tab too, without pausing. The time away must not be caught up either way.
    lastTime = undefined;
    steps.restart?.();
    followPause();
  }

  function setPausedByGame(paused: boolean): void {
    pausedByGame = paused;
    followPause();
  }

  input.pause = () => setPausedByGame(true);
  input.resume = () => setPausedByGame(false);
  input.dispose = () => {
    ended = true;
    removeHooks();
    holdPhysics(false);
    dispose();
  };
  const removeHooks = addHooks([
    [events, ['preupdate'], beginFrame],
    [events, ['update'], frame],
    [events, ['create', 'pause', 'resume', 'sleep', 'wake'], followScene],
    [game.events, ['pause', 'resume'], followScene],
    [game.events, ['poststep'], () => live() || followPause()],
    [events, ['shutdown', 'destroy'], input.dispose],
    ...(steps.hooks ?? []),
  ]);
  followScene();
  return input;
}
