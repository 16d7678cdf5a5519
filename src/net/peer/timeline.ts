import { TickwiseError } from '../../core/check/error.js';
import type { Actions, Definitions } from '../../core/definition.js';
import { createReader, type Reader } from '../../core/reader/reader.js';
import type { Simulation } from '../../replay/play/simulation.js';
import { allOwnSettings, applyOwnSettings } from '../settings.js';
import type { InputLog } from './log.js';

/** A world, and a reader for each seat. A peer has two: one that has had only final ticks, and one that runs ahead. */
export class Timeline<World> {
  /** How many ticks the world has had. */
  tick = 0;
  world: World;
  readonly readers: readonly Reader[];

  readonly #simulation: Simulation<Definitions, World>;
  readonly #logs: readonly InputLog[];
  readonly #actions: readonly Actions<Definitions>[];
  readonly #save: Uint8Array;

  constructor(simulation: Simulation<Definitions, World>, logs: readonly InputLog[], tickRate: number, world: World) {
    this.#simulation = simulation;
    this.#logs = logs;
    this.world = world;
    this.readers = logs.map(() => createReader(simulation.actions, { tickRate }));
    this.#actions = this.readers.map((reader) => reader.actions);
    this.#save = this.readers[0].save();
  }

  /** Runs the next tick. If the game throws, that tick is over all the same. */
  step(): void {
    const tick = ++this.tick;
    for (let seat = 0; seat < this.readers.length; seat++) {
      const change = this.#logs[seat].changeAt(tick);
      if (change?.tick === tick && change.settings) applyOwnSettings(this.readers[seat], change.settings);
      this.readers[seat].apply(this.#logs[seat].snapshotAt(tick));
    }
    this.#simulation.step(this.world, ...this.#actions);
  }

  /** Becomes a copy of `other`. */
  follow(other: Timeline<World>): void {
    this.world = copyWorld(this.#simulation, other.world);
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

export function copyWorld<World>(simulation: Simulation<Definitions, World>, world: World): World {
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
