import { anything, ofType, oneOf, refuse, shape } from '../core/check/rules.js';
import type { Actions, ContextOf, Definitions, NameOf } from '../core/definition.js';
import { createInput, INPUT_RULES, type Input, type InputOptions } from '../core/input/input.js';
import { LOOP_RULES } from '../core/loop/loop.js';
import { checkScene, hook, isRunning, onRunChange, type PhaserScene, pausePhysics, physicsOf } from './phaser-scene.js';
import { gameSource } from './phaser-source.js';
import { type StepOptions, stepWithScene } from './phaser-steps.js';

/** What `createControls` returns, whatever its actions are. */
interface InputMaker {
  input<Of extends Definitions<NameOf<Of>>>(
    actions: Of,
    options: Omit<InputOptions<ContextOf<Of>>, 'source'>,
  ): Input<Of>;
}

export interface SceneInputOptions<Of extends Definitions = Definitions>
  extends Partial<InputOptions<ContextOf<Of>>>,
    StepOptions<Actions<Of>> {
  /** The player's controls, from `createControls`. The input then has their source, bindings and settings. */
  readonly controls?: InputMaker;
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

  const { pause, resume, dispose } = input;
  const over = new AbortController();
  const { signal } = over;
  let pausedByGame = false;
  let resumePhysics: (() => void) | undefined;

  /** Bodies would fly on through a `createPause`, with no tick to steer them. */
  function holdPhysics(): void {
    const held = input.stopped && !signal.aborted;
    if (!held) resumePhysics?.();
    resumePhysics = held ? (resumePhysics ?? pausePhysics(scene)) : undefined;
  }

  /**
   * While `createPause` holds the input, the scene does not pause it too. A game that resumes both at once would lose a
   * press made before the next frame, which is when Phaser resumes the scene.
   */
  function followPause(byGame = pausedByGame): void {
    pausedByGame = byGame;
    if (pausedByGame || game.isPaused || !(isRunning(scene) || input.stopped)) pause();
    else resume();
  }

  input.pause = () => followPause(true);
  input.resume = () => followPause(false);
  input.dispose = () => {
    over.abort();
    holdPhysics();
    dispose();
  };
  hook(events, 'preupdate', holdPhysics, signal);
  stepWithScene(scene, input as unknown as Input, { tick, render, step, timing }, physics, signal);
  onRunChange(scene, () => followPause(), signal);
  hook(game.events, 'poststep', () => isRunning(scene) || followPause(), signal);
  hook(events, 'shutdown destroy', input.dispose, signal);
  followPause();
  return input;
}
