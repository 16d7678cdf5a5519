import type { Actions, Definitions } from '../../core/definition.js';
import { type Mark, STILL } from '../file/marks.js';
import type { Recording } from '../file/recording.js';
import { returnedBy, toChecksum } from '../file/values.js';
import { type Bookmark, RecordingCursor } from './cursor.js';
import { type Simulation, takeStep } from './simulation.js';

/** The readers and the world between two ticks. */
export interface Keyframe {
  readonly bookmark: Bookmark;
  readonly saved: unknown;
}

/** Which ticks take no step, by the flags of their marks. */
export interface SkipRule {
  readonly always?: number;
  /** Skipped only where the world is already as the recorded one was after the tick. */
  readonly whereStill?: number;
  /** The file was saved before its last step. */
  readonly last?: boolean;
}

/** What `judge` puts in the place of the file's own readers and first world. */
export interface Referee {
  readonly cursor: RecordingCursor;
  readonly world: unknown;
  readonly players: readonly Actions<Definitions>[];
  /** Called when the readers have a tick and the game has not. It throws to refuse the tick. */
  check(skipped: boolean): void;
}

/** A recording and the world that it drives. */
export class Run<World = unknown> {
  world: World;
  readonly cursor: RecordingCursor;

  readonly #players: readonly Actions<Definitions>[];
  readonly #referee: Referee | undefined;
  /** The mark in which the last tick's step was skipped. */
  #skipping: Mark | undefined;

  constructor(
    readonly recording: Recording,
    readonly simulation: Simulation,
    readonly rule: SkipRule,
    referee?: Referee,
  ) {
    this.#referee = referee;
    this.cursor = referee?.cursor ?? new RecordingCursor(recording, simulation.actions);
    this.#players = referee?.players ?? this.cursor.readers.map((reader) => reader.actions);
    this.world = (referee ? referee.world : this.#firstWorld()) as World;
  }

  tick(): boolean {
    const { cursor, rule } = this;
    if (!cursor.tick()) return false;
    if (rule.always || rule.whereStill) this.#skipping = this.#skippedMark();
    this.#referee?.check(!!this.#skipping);
    if (this.#skipping || (rule.last && cursor.position === cursor.length)) return true;
    takeStep(this.simulation, this.world, this.#players);
    return true;
  }

  /** Undefined if the simulation has no `checksum`. */
  checksum(): number | undefined {
    return this.simulation.checksum && toChecksum(this.simulation.checksum(this.world));
  }

  keyframe(): Keyframe {
    const { world, simulation } = this;
    const saved = simulation.save ? simulation.save(world) : world;
    if (world !== undefined) returnedBy('simulation.save', saved);
    return { bookmark: this.cursor.bookmark(), saved: structuredClone(saved) };
  }

  /** With no keyframe, it goes to the start. */
  goTo(keyframe?: Keyframe): void {
    this.#skipping = undefined;
    this.cursor.goTo(keyframe?.bookmark ?? this.cursor.start);
    this.world = (keyframe ? this.#restore(structuredClone(keyframe.saved)) : this.#firstWorld()) as World;
  }

  #skippedMark(): Mark | undefined {
    const { mark } = this.cursor;
    const { always = 0, whereStill = 0 } = this.rule;
    if (!mark || mark.flags & always) return mark;
    if (!(mark.flags & STILL && mark.flags & whereStill)) return undefined;
    return mark === this.#skipping || this.checksum() === mark.checksum ? mark : undefined;
  }

  #firstWorld(): unknown {
    const { state, data } = this.recording;
    return state === undefined ? this.simulation.create(data) : this.#restore(state);
  }

  #restore(copy: unknown): unknown {
    return this.simulation.restore ? this.simulation.restore(copy) : copy;
  }
}
