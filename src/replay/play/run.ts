import { ofType } from '../../core/check/rules.js';
import type { Actions, Definitions } from '../../core/definition.js';
import { type Mark, STILL } from '../file/marks.js';
import type { Recording } from '../file/recording.js';
import { returnedBy, toChecksum } from '../file/values.js';
import { type Bookmark, RecordingCursor } from './cursor.js';
import { checkSimulation, type Simulation } from './simulation.js';

/** The readers and the world between two ticks. */
export interface Keyframe {
  readonly bookmark: Bookmark;
  readonly saved: unknown;
}

/** A recording and the world that it drives. */
export class Run<World> {
  world: World;
  readonly cursor: RecordingCursor;

  readonly #recording: Recording;
  readonly #simulation: Simulation<Definitions, World>;
  readonly #players: readonly Actions<Definitions>[];
  readonly #skips: number;
  /** The mark in which the last tick's step was skipped. */
  #skipping: Mark | undefined;

  /** A step may be skipped on a tick whose mark has one of the flags in `skips`. */
  constructor(recording: Recording, simulation: Simulation<Definitions, World>, skips: number) {
    checkSimulation(simulation);
    this.cursor = new RecordingCursor(recording, simulation.actions);
    this.#skips = skips;
    this.#recording = recording;
    this.#simulation = simulation;
    this.#players = this.cursor.readers.map((reader) => reader.actions);
    this.world = this.#firstWorld();
  }

  tick(): boolean {
    if (!this.cursor.tick()) return false;
    if (this.#skips) this.#skipping = this.#stillMark();
    if (!this.#skipping) this.#simulation.step(this.world, ...this.#players);
    return true;
  }

  checksum(): number {
    ofType('function')(this.#simulation.checksum, 'simulation.checksum');
    return toChecksum(this.#simulation.checksum?.(this.world));
  }

  keyframe(): Keyframe {
    const { world } = this;
    const saved = this.#simulation.save ? this.#simulation.save(world) : world;
    if (world !== undefined) returnedBy('simulation.save', saved);
    return { bookmark: this.cursor.bookmark(), saved: structuredClone(saved) };
  }

  /** With no keyframe, it goes to the start. */
  goTo(keyframe?: Keyframe): void {
    this.#skipping = undefined;
    this.cursor.goTo(keyframe?.bookmark ?? this.cursor.start);
    this.world = keyframe ? this.#restore(structuredClone(keyframe.saved)) : this.#firstWorld();
  }

  /** This tick's mark, if the world is already as the recorded one was after the tick. */
  #stillMark(): Mark | undefined {
    const { mark } = this.cursor;
    if (!mark || !(mark.flags & STILL && mark.flags & this.#skips)) return undefined;
    return mark === this.#skipping || this.checksum() === mark.checksum ? mark : undefined;
  }

  #firstWorld(): World {
    const { state, data } = this.#recording;
    return state === undefined ? this.#simulation.create(data) : this.#restore(state);
  }

  #restore(copy: unknown): World {
    return this.#simulation.restore ? this.#simulation.restore(copy) : (copy as World);
  }
}
