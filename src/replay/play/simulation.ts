import { ofType } from '../../core/check/rules.js';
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
}

export function checkSimulation(simulation: Simulation<Definitions, unknown>): void {
  ofType('object')(simulation, 'simulation');
  ofType('object')(simulation.actions, 'simulation.actions');
  for (const name of ['create', 'step', 'checksum', 'save', 'restore', 'paused'] as const) {
    const needed = name === 'create' || name === 'step';
    if (needed || simulation[name] !== undefined) ofType('function')(simulation[name], `simulation.${name}`);
  }
}
