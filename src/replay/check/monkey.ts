import { TickwiseError } from '../../core/check/error.js';
import { listOf } from '../../core/check/list-of.js';
import { ofType, oneOf, range, shape } from '../../core/check/rules.js';
import type { Definitions, NameOf } from '../../core/definition.js';
import { createReader, type Reader } from '../../core/reader/reader.js';
import { layOut } from '../../core/snapshot/layout.js';
import { createWriter } from '../../core/snapshot/writer.js';
import type { OwnBytes } from '../file/chunk.js';
import { LIMITS } from '../file/limits.js';
import { checkSimulation, type Simulation, takeStep } from '../play/simulation.js';
import { record } from '../record/record.js';
import { createRandom, inventMoves, perform } from './moves.js';
import { type Case, shrink } from './shrink.js';

export interface MonkeyOptions<Of extends Definitions = Definitions> {
  /** The first run's seed. Each further run has the next. Default 1. */
  readonly seed?: number;
  /** Default 100. */
  readonly runs?: number;
  /** The length of a run. Default: a minute's worth. */
  readonly ticks?: number;
  /** Default 60. */
  readonly tickRate?: number;
  /** Default 1. */
  readonly players?: number;
  /** The actions that it may use. Default: all but `bytes`, of which only the game knows the meaning. */
  readonly only?: readonly NameOf<Of>[];
  /** Makes what `create` is given. Default: `{ seed }`. */
  data?(seed: number): unknown;
}

export interface Finding {
  /** What the game threw. */
  readonly error: unknown;
  /** With this as `seed`, the first run finds it again. */
  readonly seed: number;
  /** A recording on whose last tick the game throws. */
  readonly file: OwnBytes;
  /** The length of that recording, and of the run before it was shrunk. */
  readonly ticks: number;
  readonly originalTicks: number;
}

/** Shrinking must keep the same bug. So errors are compared by their text, ignoring numbers, which may change. */
const signature = (error: unknown): string => String(error).replace(/-?\d[\d.]*(e[+-]?\d+)?/g, '#');

function checkOptions(options: object, names: readonly string[]): void {
  shape({
    seed: range(0, 2 ** 32 - 1, true),
    runs: range(1, 1e9, true),
    ticks: range(1, 1e7, true),
    tickRate: range(1, 1000),
    players: range(1, LIMITS.players, true),
    only: listOf((action) => oneOf(names)(action, 'action')),
    data: ofType('function'),
  })(options, 'monkey options');
}

/** Plays the game at random until its `step` throws, then shrinks the input. Gives undefined if it never throws. */
export function monkey<Of extends Definitions, World>(
  simulation: Simulation<Of, World>,
  options: MonkeyOptions<NoInfer<Of>> = {},
): Finding | undefined {
  checkSimulation(simulation);
  const actions: Definitions = simulation.actions;
  checkOptions(options, Object.keys(actions));
  const { runs = 100, tickRate = 60, players = 1, ticks = Math.round(60 * tickRate) } = options;
  const only: readonly string[] | undefined = options.only;
  const slots = layOut(actions).slots.filter(
    (slot) => only?.includes(slot.name) ?? !slot.definition.type.writtenByGame,
  );
  const createReaders = (): Reader[] => Array.from({ length: players }, () => createReader(actions, { tickRate }));

  function attempt(
    candidate: Case,
    data: unknown,
    readers = createReaders(),
  ): { error: unknown; ticks: number } | undefined {
    const world = simulation.create(structuredClone(data));
    const writers = readers.map(() => createWriter(actions));
    const all = readers.map((reader) => reader.actions);
    const valuesAt = perform(candidate.moves, players);
    for (let tick = 0; tick < candidate.ticks; tick++) {
      for (const [i, values] of valuesAt(tick).entries()) readers[i].apply(writers[i].write(values as never));
      try {
        takeStep(simulation, world, all);
      } catch (error) {
        return { error, ticks: tick + 1 };
      }
    }
    return undefined;
  }

  for (let run = 0; run < runs; run++) {
    const seed = ((options.seed ?? 1) + run) >>> 0;
    const data = options.data ? options.data(seed) : { seed };
    const moves = inventMoves(createRandom(seed), slots, { players, ticks, tickRate });
    const first = attempt({ moves, ticks }, data);
    if (!first) continue;

    const small = shrink({ moves, ticks: first.ticks }, (candidate) => {
      const failure = attempt(candidate, data);
      return failure && signature(failure.error) === signature(first.error) ? failure.ticks : undefined;
    });
    const readers = createReaders();
    const recorder = record(readers, { data });
    const last = attempt(small, data, readers);
    if (last?.ticks !== small.ticks) {
      const message = `With seed ${seed} the game threw "${first.error}", but not again on the same input. It is not deterministic.`;
      throw new TickwiseError('nondeterministic', message, first.error);
    }
    return { error: last.error, seed, file: recorder.save(), ticks: last.ticks, originalTicks: first.ticks };
  }
  return undefined;
}
