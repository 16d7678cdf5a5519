import { TickwiseError } from '../../core/check/error.js';
import type { Actions, Definitions } from '../../core/definition.js';
import { createReader, type Reader, readerOf, replaceChanges } from '../../core/reader/reader.js';
import { type Simulation, takeStep } from '../../replay/play/simulation.js';
import type { ErrorKeeper } from '../error-keeper.js';
import type { Format } from '../format.js';
import { allOwnSettings } from '../settings.js';
import type { SettingsGate } from '../settings-gate.js';
import type { TickLog } from '../tick-log.js';
import type { MatchOptions, PeerOptions } from './options.js';

/** What stays the same for as long as a peer or a spectator lasts. */
export interface Rules<World> {
  readonly simulation: Simulation<Definitions, World>;
  readonly options: MatchOptions<World> & Partial<PeerOptions<Definitions, World>>;
  readonly format: Format;
  readonly errors: ErrorKeeper;
  /** A spectator has none, since the ticks that it gets have passed its host's. */
  readonly gate?: SettingsGate;
}

/** A world, and a reader for each seat. A peer has two: one that has had only final ticks, and one that runs ahead. */
export class Timeline<World> {
  /** How many ticks the world has had. */
  tick = 0;
  world: World;
  readonly readers: readonly Reader[];

  readonly #rules: Rules<World>;
  readonly #actions: readonly Actions<Definitions>[];
  readonly #save: Uint8Array;

  constructor(rules: Rules<World>, world: World) {
    const { simulation, options, format } = rules;
    const { tickRate } = format;
    this.#rules = rules;
    this.world = world;
    this.readers = Array.from({ length: options.players }, () => createReader(simulation.actions, { tickRate }));
    this.#actions = this.readers.map((reader) => reader.actions);
    this.#save = this.readers[0].save();
  }

  /** Each seat's snapshot on the last tick. The readers reuse these arrays. */
  get snapshots(): Uint8Array[] {
    return this.readers.map((reader) => readerOf(reader).before);
  }

  get plainWorld(): unknown {
    const { simulation } = this.#rules;
    return simulation.save ? simulation.save(this.world) : this.world;
  }

  /** Runs the next tick. If the game throws, that tick is over all the same. */
  step(logs: readonly TickLog[]): void {
    const tick = ++this.tick;
    for (const [seat, reader] of this.readers.entries()) {
      const change = logs[seat].changeAt(tick);
      if (change?.tick === tick && change.settings) {
        // The log keeps only what was allowed, for the guests that are fed from it.
        change.settings = this.#rules.gate?.admitAll(reader, change.settings) ?? change.settings;
        replaceChanges(reader, change.settings);
      }
      reader.apply(change?.snapshot ?? logs[seat].before);
    }
    takeStep(this.#rules.simulation, this.world, this.#actions);
  }

  /** Becomes a copy of `other`. */
  follow(other: Timeline<World>): void {
    this.world = other.#copyWorld();
    this.tick = other.tick;
    for (const [seat, reader] of this.readers.entries()) {
      const model = other.readers[seat];
      if (reader.fingerprint !== model.fingerprint) replaceChanges(reader, allOwnSettings(model));
      reader.restore(model.save(this.#save));
    }
  }

  #copyWorld(): World {
    const { simulation } = this.#rules;
    const { world, plainWorld } = this;
    let copy: unknown;
    try {
      copy = structuredClone(plainWorld);
    } catch (error) {
      refuseWorld((error as Error).message);
    }
    if (simulation.restore) return simulation.restore(copy);
    const [given, made] = [world, copy].map((value) => Object(value).constructor?.name ?? 'Object');
    if (given !== made) refuseWorld(`A copy of a ${given} has lost its class`);
    return copy as World;
  }
}

function refuseWorld(reason: string): never {
  const advice = 'Make it plain data, or give the simulation save() and restore().';
  throw new TickwiseError('invalid', `A rollback must copy the world. ${reason.replace(/\.$/, '')}. ${advice}`);
}
