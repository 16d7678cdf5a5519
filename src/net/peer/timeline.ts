import { TickwiseError } from '../../core/check/error.js';
import type { Actions, Definitions } from '../../core/definition.js';
import { createReader, type Reader } from '../../core/reader/reader.js';
import { type Simulation, takeStep } from '../../replay/play/simulation.js';
import { allOwnSettings, applyOwnSettings } from '../settings.js';
import type { SettingsGate } from '../settings-gate.js';
import { InputLog } from './log.js';

/** What all of a peer's timelines share. */
export interface MatchRules<World> {
  readonly simulation: Simulation<Definitions, World>;
  readonly players: number;
  readonly tickRate: number;
  /** A spectator has none, since the ticks that it gets have passed its host's. */
  readonly gate?: SettingsGate;
}

/** A world, and a reader for each seat. A peer has two: one that has had only final ticks, and one that runs ahead. */
export class Timeline<World> {
  /** How many ticks the world has had. */
  tick = 0;
  world: World;
  readonly readers: readonly Reader[];
  /** Each seat's snapshot on that tick. */
  readonly snapshots: Uint8Array[];

  readonly #rules: MatchRules<World>;
  readonly #actions: readonly Actions<Definitions>[];
  readonly #save: Uint8Array;

  constructor(rules: MatchRules<World>, world: World, snapshots: Uint8Array[]) {
    const { simulation, tickRate } = rules;
    this.#rules = rules;
    this.world = world;
    this.snapshots = snapshots;
    this.readers = snapshots.map(() => createReader(simulation.actions, { tickRate }));
    this.#actions = this.readers.map((reader) => reader.actions);
    this.#save = this.readers[0].save();
  }

  /** Empty logs that go on from this tick. */
  newLogs(): InputLog[] {
    return this.snapshots.map((snapshot) => new InputLog(snapshot, this.tick));
  }

  /** Runs the next tick. If the game throws, that tick is over all the same. */
  step(logs: readonly InputLog[]): void {
    const tick = ++this.tick;
    const { simulation, gate } = this.#rules;
    for (let seat = 0; seat < logs.length; seat++) {
      const reader = this.readers[seat];
      const change = logs[seat].changeAt(tick);
      if (change?.tick === tick && change.settings) {
        // The log keeps only what was allowed, for the guests that are fed from it.
        if (gate) change.settings = gate.admitAll(reader, change.settings);
        applyOwnSettings(reader, change.settings);
      }
      this.snapshots[seat] = change?.snapshot ?? logs[seat].before;
      reader.apply(this.snapshots[seat]);
    }
    takeStep(simulation, this.world, this.#actions);
  }

  /** Becomes a copy of `other`. */
  follow(other: Timeline<World>): void {
    this.world = copyWorld(this.#rules.simulation, other.world);
    this.tick = other.tick;
    for (const [seat, reader] of this.readers.entries()) {
      const model = other.readers[seat];
      if (reader.fingerprint !== model.fingerprint) applyOwnSettings(reader, allOwnSettings(model));
      reader.restore(model.save(this.#save));
    }
  }
}

export const plainWorld = <World>(simulation: Simulation<Definitions, World>, world: World): unknown =>
  simulation.save ? simulation.save(world) : world;

function copyWorld<World>(simulation: Simulation<Definitions, World>, world: World): World {
  const plain = plainWorld(simulation, world);
  let copy: unknown;
  try {
    copy = structuredClone(plain);
  } catch (error) {
    refuseWorld((error as Error).message);
  }
  if (simulation.restore) return simulation.restore(copy);
  const [given, made] = [world, copy].map((value) => Object(value).constructor?.name ?? 'Object');
  if (given !== made) refuseWorld(`A copy of a ${given} has lost its class`);
  return copy as World;
}

function refuseWorld(reason: string): never {
  const advice = 'Make it plain data, or give the simulation save() and restore().';
  throw new TickwiseError('invalid', `A rollback must copy the world. ${reason.replace(/\.$/, '')}. ${advice}`);
}
