import type { Actions, Definitions } from '../../core/definition.js';
import { BEGAN_PAUSED, type Mark, STILL } from '../file/marks.js';
import type { Contents } from '../file/recording.js';
import { fromJson, returnedBy, toChecksum } from '../file/values.js';
import { Cursor } from './cursor.js';
import { type Simulation, takeStep } from './simulation.js';

/** Which ticks take no step, by the flags of their marks. */
export interface SkipRule {
  readonly always?: number;
  /** Skipped only where the world is already as the recorded one was after the tick. */
  readonly whereStill?: number;
  /** The file was saved before its last step. */
  readonly last?: boolean;
}

export const STEPS_ON: SkipRule = {};
export const SKIPS: SkipRule = { always: BEGAN_PAUSED };

/** A cursor that also steps a world. */
export class Run extends Cursor {
  world: unknown;

  /** What the game's step is given. */
  protected players: readonly Actions<Definitions>[] = this.readers.map((reader) => reader.actions);
  /** The mark in which the last tick's step was skipped. */
  #skipping: Mark | undefined;

  constructor(
    file: Contents,
    readonly simulation: Simulation,
    readonly rule = simulation.skipsPausedTicks ? SKIPS : STEPS_ON,
  ) {
    super(file);
    this.world = this.firstWorld();
  }

  /** A new run of the same file and game. */
  again(rule: SkipRule): Run {
    return new Run(this.file, this.simulation, rule);
  }

  override get inPause(): boolean {
    return super.inPause || !!this.simulation.paused?.(this.world);
  }

  override tick(): boolean {
    const { rule } = this;
    if (!super.tick()) return false;
    if (rule.always || rule.whereStill) this.#skipping = this.#skippedMark();
    this.beforeStep?.(!!this.#skipping);
    if (this.#skipping || (rule.last && this.position === this.file.length)) return true;
    takeStep(this.simulation, this.world, this.players);
    return true;
  }

  /** Called when the readers have a tick and the game has not. */
  protected beforeStep?(skipped: boolean): void;

  /** Undefined if the simulation has no `checksum`. */
  checksum(): number | undefined {
    return this.simulation.checksum && toChecksum(this.simulation.checksum(this.world));
  }

  /** Coming back gives it a copy of this world, or else what `remake` makes. */
  override bookmark(remake = this.#copyWorld()): () => void {
    const goBack = super.bookmark();
    return () => {
      goBack();
      this.#skipping = undefined;
      this.world = remake();
    };
  }

  #copyWorld(): () => unknown {
    const { world, simulation } = this;
    const saved = structuredClone(simulation.save ? simulation.save(world) : world);
    if (world !== undefined) returnedBy('simulation.save', saved);
    return () => this.#restore(structuredClone(saved));
  }

  #skippedMark(): Mark | undefined {
    const { mark } = this;
    const { always = 0, whereStill = 0 } = this.rule;
    if (!mark || mark.flags & always) return mark;
    if (!(mark.flags & STILL && mark.flags & whereStill)) return undefined;
    return mark === this.#skipping || this.checksum() === mark.checksum ? mark : undefined;
  }

  firstWorld(): unknown {
    const state = fromJson(this.file.header.state);
    return state === undefined ? this.simulation.create(fromJson(this.file.header.data)) : this.#restore(state);
  }

  #restore(copy: unknown): unknown {
    return this.simulation.restore ? this.simulation.restore(copy) : copy;
  }
}
