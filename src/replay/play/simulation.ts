import { TickwiseError } from '../../core/check/error.js';
import { flag, ofType } from '../../core/check/rules.js';
import type { Actions, Definitions } from '../../core/definition.js';

/** A game with no screen. A module with these exports is one. */
export interface Simulation<Of extends Definitions = Definitions, World = unknown> {
  readonly actions: Of;
  /** Makes the world at the start, from the recording's `data`. */
  create(data: unknown): World;
  /** Changes the world by one tick. It gets the actions of each player. */
  step(world: World, ...players: Actions<Of>[]): void;
  /** Sums up the world as the recorder's `checksum` did. */
  checksum?(world: World): unknown;
  /** Gives the world as plain data, which is then copied. With it, seeking back need not start over. */
  save?(world: World): unknown;
  /** Makes a world from what `save`, or the recorder's `state`, gave. A world of plain data needs none. */
  restore?(saved: unknown): World;
  /** For a game whose pause is part of its world, so that a viewer can skip it. */
  paused?(world: World): boolean;
  /** True if the game takes no step on a tick that begins with its input paused, and false if it steps on. */
  readonly skipsPausedTicks?: boolean;
}

export function checkSimulation(simulation: Simulation<Definitions, unknown>): void {
  ofType('object')(simulation, 'simulation');
  ofType('object')(simulation.actions, 'simulation.actions');
  for (const name of ['create', 'step', 'checksum', 'save', 'restore', 'paused'] as const) {
    const needed = name === 'create' || name === 'step';
    if (needed || simulation[name] !== undefined) ofType('function')(simulation[name], `simulation.${name}`);
  }
  if (simulation.skipsPausedTicks !== undefined) flag(simulation.skipsPausedTicks, 'simulation.skipsPausedTicks');
}

export function refuseSimulation(problem: string): never {
  throw new TickwiseError('invalid', `Bad simulation: ${problem}.`);
}

/** A step written as one expression may return anything, such as a part of the world, so only a lookalike counts. */
function isNewWorld(result: unknown, world: unknown): boolean {
  if (result === world || world === undefined || world === null || typeof result !== typeof world) return false;
  if (typeof world !== 'object') return true;
  if (!result || Object.getPrototypeOf(result) !== Object.getPrototypeOf(world)) return false;
  if (Array.isArray(world)) return !world.includes(result);
  return Object.keys(world).every((key) => key in (result as object)) && !Object.values(world).includes(result);
}

/** Runs the game's `step`, and refuses one that would leave `world` as it was without anyone noticing. */
export function takeStep(simulation: Simulation, world: unknown, players: readonly Actions<Definitions>[]): void {
  if (world instanceof Promise) refuseSimulation('create is async, and must return the world itself');
  const result: unknown = simulation.step(world, ...players);
  if (result === undefined) return;
  if (result instanceof Promise) {
    // The refusal says it all, and a rejection that nobody handles would end a server's process.
    result.catch(() => {});
    refuseSimulation('step is async, and must finish its tick before it returns');
  }
  if (isNewWorld(result, world)) refuseSimulation('step returns a new world, and must change the one that it is given');
}
