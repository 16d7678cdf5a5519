import { refuse } from '../core/check/rules.js';

// Tickwise does not depend on Phaser, so it must compile without its types. These fit Phaser 3 and 4 alike.

type PhaserListener = (time: number, delta?: number) => void;

interface Emitter {
  on(event: string, listener: PhaserListener): unknown;
  off(event: string, listener: PhaserListener): unknown;
}

/** Listens to the events that `names` lists with spaces between, until `signal` aborts. */
export function hook(emitter: Emitter, names: string, listener: PhaserListener, signal: AbortSignal): void {
  for (const name of names.split(' ')) {
    emitter.on(name, listener);
    signal.addEventListener('abort', () => emitter.off(name, listener));
  }
}

/** The part of a `Phaser.Game` that the plugin uses. */
export interface PhaserGame {
  readonly canvas: HTMLCanvasElement;
  readonly events: Emitter;
  readonly isPaused: boolean;
  readonly scene: object;
}

interface PausableWorld extends Emitter {
  pause(): unknown;
  resume(): unknown;
}

interface ArcadeWorld extends PausableWorld {
  readonly fps: number;
  readonly fixedStep: boolean;
  readonly isPaused: boolean;
  readonly bodies: { readonly size: number };
  readonly timeScale: number;
  readonly update: unknown;
}

interface MatterWorld extends PausableWorld {
  readonly enabled: boolean;
  readonly runner: object;
  readonly autoUpdate: boolean;
}

/** The part of a `Phaser.Scene` that the plugin uses. */
export interface PhaserScene {
  readonly sys: {
    readonly game: PhaserGame;
    readonly events: Emitter & { listeners(event: string): unknown[] };
    readonly settings: { readonly status: number };
  };
  readonly physics?: { readonly world: ArcadeWorld };
  readonly matter?: { readonly world: MatterWorld };
}

export function checkScene(scene: PhaserScene, caller: string): void {
  if (!scene?.sys?.game) refuse('scene', scene, `a Phaser scene that has started. Call ${caller}() in create()`);
}

/** A scene's physics, whichever kind it is. */
export interface Physics {
  readonly world: Emitter;
  /** The world's event for one step. */
  readonly event: string;
  /** The steps a second that it was set up for. */
  readonly rate: number;
  /** Its clock is Phaser's `delta`, and not the frame's real length. */
  readonly goesByDelta: boolean;
  /** Whether it steps itself on a fixed timestep. If not, the game or the display decides how often it steps. */
  keepsTime(): boolean;
  /** The steps a second that its settings ask for at present, which is 0 while it is stopped. */
  rateNow(): number;
}

function arcadePhysics(world: ArcadeWorld, { events }: PhaserScene['sys']): Physics {
  return {
    world,
    event: 'worldstep',
    rate: world.fps,
    goesByDelta: true,
    // After `disableUpdate()` or with `customUpdate`, the only sign is that the world does not listen for updates.
    keepsTime: () => events.listeners('update').includes(world.update),
    // Arcade takes no step while it has no moving body, as in the menu of a game whose default physics it is.
    rateNow: () => (world.fixedStep && !world.isPaused && world.bodies.size ? world.fps / world.timeScale : 0),
  };
}

function matterPhysics(world: MatterWorld): Physics {
  // Before Phaser 3.85 the runner has no time buffer. It steps once a frame, and `delta` follows the display.
  const runner = world.runner as { delta: number; deltaMin?: number; timeBuffer?: number };
  const rate = (): number => Math.round(1000 / (runner.deltaMin ?? runner.delta));
  return {
    world,
    event: 'beforeupdate',
    rate: rate(),
    goesByDelta: false,
    keepsTime: () => world.autoUpdate && 'timeBuffer' in runner,
    rateNow: () => (world.enabled ? rate() : 0),
  };
}

export function physicsOf({ physics, matter, sys }: PhaserScene): Physics | undefined {
  if (physics?.world?.fixedStep) return arcadePhysics(physics.world, sys);
  return matter?.world ? matterPhysics(matter.world) : undefined;
}

/** Pauses the scene's worlds that are running, and returns what resumes those. */
export function pausePhysics({ physics, matter }: PhaserScene): () => void {
  const running = [physics?.world?.isPaused === false && physics.world, matter?.world?.enabled && matter.world];
  for (const world of running) if (world) world.pause();
  return () => {
    for (const world of running) if (world) world.resume();
  };
}

const CREATING = 4;
const RUNNING = 5;

/** Phaser also steps a scene that is still loading, before `create()` has made what its `tick` needs. */
export function isRunning({ sys }: PhaserScene): boolean {
  const { status } = sys.settings;
  return (status === CREATING || status === RUNNING) && !sys.game.isPaused;
}

/** Calls back when `isRunning` may have changed. Phaser fires these events for a hidden tab too, without pausing. */
export function onRunChange({ sys }: PhaserScene, changed: () => void, signal: AbortSignal): void {
  hook(sys.events, 'create pause resume sleep wake', changed, signal);
  hook(sys.game.events, 'pause resume', changed, signal);
}

/** What Phaser's scene manager will do when the next frame begins. No public member tells. */
interface SceneQueue {
  readonly _queue: readonly { readonly op: string; readonly keyA: unknown }[];
  getScene(key: unknown): unknown;
}

const ENDS_RUNNING = ['pause', 'sleep', 'stop', 'start', 'switch', 'remove'];

/** Phaser only queues `scene.pause()`, `restart()` and the like, and the scene runs on to the end of the frame. */
export function isToldToStop(scene: PhaserScene): boolean {
  const manager = scene.sys.game.scene as SceneQueue;
  for (let i = 0; i < manager._queue.length; i++) {
    const { op, keyA } = manager._queue[i];
    if (ENDS_RUNNING.includes(op) && manager.getScene(keyA) === scene) return true;
  }
  return false;
}
