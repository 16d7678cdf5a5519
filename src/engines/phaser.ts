import { anything, ofType, oneOf, refuse, shape } from '../core/check/rules.js';
import type { Actions, ContextOf, Definitions, NameOf } from '../core/definition.js';
import { createInput, type Input, type InputOptions } from '../core/input/input.js';
import { createLoop, LOOP_RULES, type Loop, type LoopOptions } from '../core/loop/loop.js';
import { hubOf } from '../core/source/source.js';
import { type BrowserOptions, type BrowserSource, browser } from '../dom/index.js';
import { type Emitter, isRunning, type PhaserGame, type PhaserScene, physicsOf } from './phaser-scene.js';

export interface SceneInputOptions<Of extends Definitions = Definitions> extends Partial<InputOptions<ContextOf<Of>>> {
  /** One step of the simulation. The input has just ticked. */
  tick?(actions: Actions<Of>): void;
  /** Called on each frame after its ticks. `alpha` is that of Tickwise's loop, or 1 when Phaser gives the steps. */
  render?(alpha: number): void;
  /**
   * What ticks the input: Arcade's or Matter's fixed step, Tickwise's loop, or each frame just before `update()`.
   * Default: `'physics'` with a `tick`, and `'frame'` without. The loop stands in while no world is stepping.
   */
  readonly step?: 'physics' | 'loop' | 'frame';
  readonly timing?: LoopOptions['timing'];
}

const SOURCE: unique symbol = Symbol();

/** The source that all scenes of a game share. `options` count on the first call, so make that before any scene's. */
export function gameSource(game: PhaserGame, options?: BrowserOptions): BrowserSource {
  if (!game?.canvas) refuse('game', game, 'a Phaser game that has booted');
  const owner = game as PhaserGame & { [SOURCE]?: BrowserSource };
  if (!owner[SOURCE]) {
    owner[SOURCE] = browser(game.canvas, options);
    // Between two scenes no input listens, and a source that detached would forget which keys are held.
    game.events.on('destroy', hubOf(owner[SOURCE]).listen({}));
    // Phaser prevents the default of a click, so a text field would keep the focus, and with it every key.
    const leaveField = (): void => {
      const focused = game.canvas.ownerDocument.activeElement as HTMLElement | null;
      if (!focused?.contains(game.canvas)) focused?.blur();
    };
    game.canvas.addEventListener('pointerdown', leaveField);
    game.events.on('destroy', () => game.canvas.removeEventListener('pointerdown', leaveField));
  }
  return owner[SOURCE];
}

/** Gives a scene an input that pauses while the scene does not run, and ends when it shuts down. Call it in `create()`. */
export function sceneInput<Of extends Definitions<NameOf<Of>>>(
  scene: PhaserScene,
  actions: Of,
  options: NoInfer<SceneInputOptions<Of>> = {},
): Input<Of> {
  if (!scene?.sys?.game) refuse('scene', scene, 'a Phaser scene that has started. Call sceneInput() in create()');
  const own = { render: ofType('function'), step: oneOf(['physics', 'loop', 'frame']) };
  const passedOn = { source: anything, contexts: anything, devices: anything, maxWaiting: anything };
  shape({ ...LOOP_RULES, ...own, ...passedOn })(options, 'scene input options');

  const { game, events } = scene.sys;
  const { tick, render, timing, step = tick ? 'physics' : 'frame', ...rest } = options;
  const physics = step === 'physics' ? physicsOf(scene) : undefined;
  const { tickRate = physics?.rate, source = gameSource(game) } = rest;
  if (physics && tickRate !== physics.rate) refuse('tickRate', tickRate, "that of the scene's physics", physics.rate);
  const input = createInput(actions, { ...rest, tickRate, source });

  let loop: Loop | undefined;
  let ended = false;
  /** The pause is the scene's. One that the game asked for itself is the game's to end. */
  let suspended = false;
  const live = (): boolean => !ended && isRunning(scene);

  function advance(): void {
    if (!live()) return;
    input.tick();
    tick?.(input.actions);
  }

  function frame(time: number): void {
    if (!live()) return;
    if (step === 'frame') advance();
    if (step === 'frame' || physics?.stepping()) loop = undefined;
    else loop ??= createLoop(input, { timing, tick: () => live() && tick?.(input.actions) });
    const alpha = loop?.frame(time) ?? 1;
    if (live()) render?.(alpha);
  }

  function follow(): void {
    if (live()) {
      if (suspended) input.resume();
      suspended = false;
    } else {
      // The next loop starts a new clock, so the time away owes no ticks.
      loop = undefined;
      suspended ||= !input.paused;
      input.pause();
    }
  }

  const { dispose } = input;
  input.dispose = () => {
    ended = true;
    for (const [emitter, names, listener] of hooks) for (const name of names) emitter.off(name, listener);
    dispose();
  };
  const hooks: [Emitter, string[], (time: number) => void][] = [
    [events, ['update'], frame],
    [events, ['create', 'pause', 'resume', 'sleep', 'wake'], follow],
    [game.events, ['pause', 'resume'], follow],
    [events, ['shutdown', 'destroy'], input.dispose],
  ];
  if (physics) hooks.push([physics.world, [physics.event], advance]);
  for (const [emitter, names, listener] of hooks) for (const name of names) emitter.on(name, listener);
  follow();
  return input;
}
