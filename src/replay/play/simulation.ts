import { ofType } from '../../core/check/rules.js';
import type { Actions, Definitions } from '../../core/definition.js';
import type { Recording } from '../file/recording.js';
import { type Mark, RecordingCursor } from './cursor.js';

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
}

export function checkSimulation(simulation: Simulation<Definitions, unknown>): void {
  ofType('object')(simulation, 'simulation');
  ofType('object')(simulation.actions, 'simulation.actions');
  for (const name of ['create', 'step', 'checksum', 'save', 'restore'] as const) {
    const needed = name === 'create' || name === 'step';
    if (needed || simulation[name] !== undefined) ofType('function')(simulation[name], `simulation.${name}`);
  }
}

/** The readers and the world between two ticks. */
export interface Keyframe {
  readonly mark: Mark;
  readonly saved: unknown;
}

/** A recording and the world that it drives. */
export class Run<World> {
  world: World;
  readonly cursor: RecordingCursor;

  readonly #recording: Recording;
  readonly #simulation: Simulation<Definitions, World>;
  readonly #players: readonly Actions<Definitions>[];

  constructor(recording: Recording, simulation: Simulation<Definitions, World>) {
    checkSimulation(simulation);
    this.cursor = new RecordingCursor(recording, simulation.actions);
    this.#recording = recording;
    this.#simulation = simulation;
    this.#players = this.cursor.readers.map((reader) => reader.actions);
    this.world = this.#firstWorld();
  }

  tick(): boolean {
    if (!this.cursor.tick()) return false;
    this.#simulation.step(this.world, ...this.#players);
    return true;
  }

  keyframe(): Keyframe {
    const saved = this.#simulation.save ? this.#simulation.save(this.world) : this.world;
    return { mark: this.cursor.mark(), saved: structuredClone(saved) };
  }

  /** With no keyframe, it goes to the start. */
  goTo(keyframe?: Keyframe): void {
    this.cursor.goTo(keyframe?.mark ?? this.cursor.start);
    this.world = keyframe ? this.#restore(structuredClone(keyframe.saved)) : this.#firstWorld();
  }

  #firstWorld(): World {
    const { state, data } = this.#recording;
    return state === undefined ? this.#simulation.create(data) : this.#restore(state);
  }

  #restore(copy: unknown): World {
    return this.#simulation.restore ? this.#simulation.restore(copy) : (copy as World);
  }
}
