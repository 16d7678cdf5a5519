// Phaser is an optional peer, so the package must compile without its types. These fit Phaser 3 and 4 alike.

export interface Emitter {
  on(event: string, listener: (time: number) => void): unknown;
  off(event: string, listener: (time: number) => void): unknown;
}

/** The part of a `Phaser.Game` that the plugin uses. */
export interface PhaserGame {
  readonly canvas: HTMLCanvasElement;
  readonly events: Emitter;
  readonly isPaused: boolean;
}

interface ArcadeWorld extends Emitter {
  readonly fps: number;
  readonly fixedStep: boolean;
  readonly isPaused: boolean;
  readonly bodies: { readonly size: number };
}

interface MatterWorld extends Emitter {
  readonly enabled: boolean;
  readonly runner: object;
}

/** The part of a `Phaser.Scene` that the plugin uses. */
export interface PhaserScene {
  readonly sys: {
    readonly game: PhaserGame;
    readonly events: Emitter;
    readonly settings: { readonly status: number };
  };
  readonly physics?: { readonly world: ArcadeWorld };
  readonly matter?: { readonly world: MatterWorld };
}

/** A scene's physics, whichever kind it is. */
export interface Physics {
  readonly world: Emitter;
  /** The world's event for one fixed step. */
  readonly event: string;
  readonly rate: number;
  stepping(): boolean;
}

export function physicsOf(scene: PhaserScene): Physics | undefined {
  const arcade = scene.physics?.world;
  const matter = scene.matter?.world;
  if (arcade?.fixedStep) {
    // Arcade takes no step while it has no moving body, as in the menu of a game whose default physics it is.
    const stepping = (): boolean => !arcade.isPaused && arcade.bodies.size > 0;
    return { world: arcade, event: 'worldstep', rate: arcade.fps, stepping };
  }
  if (!matter) return undefined;
  const { delta } = matter.runner as { delta: number };
  return { world: matter, event: 'beforeupdate', rate: Math.round(1000 / delta), stepping: () => matter.enabled };
}

const CREATING = 4;
const RUNNING = 5;

/** Phaser also steps a scene that is still loading, before `create()` has made what its `tick` needs. */
export function isRunning({ sys }: PhaserScene): boolean {
  const { status } = sys.settings;
  return (status === CREATING || status === RUNNING) && !sys.game.isPaused;
}
