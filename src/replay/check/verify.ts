import { TickwiseError } from '../../core/check/error.js';
import { ofType, range, shape } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Recording } from '../file/recording.js';
import { toChecksum } from '../file/values.js';
import { type Keyframe, Run, type Simulation } from '../play/simulation.js';

/** Ticks count from 1, and tick 0 is the start. */
export type Verdict =
  | {
      readonly ok: true;
      readonly ticks: number;
      /** How many checksums were compared. */
      readonly checked: number;
    }
  | {
      readonly ok: false;
      /** The first tick after which the checksums differ, or in which the game threw. */
      readonly tick: number;
      /** The last tick after which they agreed, if any. The fault lies after it. */
      readonly lastGood: number | undefined;
      readonly expected?: number;
      readonly actual?: number;
      /** What the game threw, in place of the two checksums. */
      readonly error?: unknown;
    };

interface VerifyOptions {
  /** Called every so often with how much is done, from 0 to 1. */
  onProgress?(part: number): void;
}

const PROGRESS_EVERY = 64;

/** Steps the game. An error of its own is a finding, not a failure of the check. */
function attempt(run: Run<unknown>, lastGood: number | undefined): Verdict | undefined {
  try {
    run.tick();
    return undefined;
  } catch (error) {
    return { ok: false, tick: run.cursor.position, lastGood, error };
  }
}

/** Replays a game, and compares its checksums with the recorded ones. */
export function verify<Of extends Definitions, World>(
  recording: Recording,
  simulation: Simulation<Of, World>,
  options: VerifyOptions = {},
): Verdict {
  shape({ onProgress: ofType('function') })(options, 'verify options');
  const run = new Run<World>(recording, simulation);
  const { cursor } = run;
  if (recording.checksumEvery) ofType('function')(simulation.checksum, 'simulation.checksum');
  let checked = 0;
  let lastGood: number | undefined;

  for (;;) {
    const tick = cursor.position;
    const expected = cursor.checksum();
    if (expected !== undefined) {
      const actual = toChecksum(simulation.checksum?.(run.world));
      if (actual !== expected) return { ok: false, tick, lastGood, expected, actual };
      lastGood = tick;
      checked++;
    }
    if (tick === cursor.length) break;
    if (tick % PROGRESS_EVERY === 0) options.onProgress?.(tick / cursor.length);
    const thrown = attempt(run, lastGood);
    if (thrown) return thrown;
  }
  if (checked) return { ok: true, ticks: cursor.length, checked };
  throw new TickwiseError(
    'invalid',
    'The recording plays to its end, but it has no checksums to compare. Give record() a checksum function.',
  );
}

/**
 * After every tick, goes back `depth` ticks (default 8) and runs them again, as rollback netcode would. A game that
 * keeps state outside its world, or reads a clock or `Math.random`, gets another checksum the second time.
 */
export function checkRollback<Of extends Definitions, World>(
  recording: Recording,
  simulation: Simulation<Of, World>,
  options: VerifyOptions & { readonly depth?: number } = {},
): Verdict {
  shape({ onProgress: ofType('function'), depth: range(1, 1000, true) })(options, 'rollback options');
  const { depth = 8 } = options;
  const run = new Run<World>(recording, simulation);
  const { cursor } = run;
  const sum = (): number => toChecksum(simulation.checksum ? simulation.checksum(run.world) : run.world);
  /** The last ticks: where each began, and its checksum when it was first run. */
  const recent: { before: Keyframe; expected: number }[] = [];
  let checked = 0;

  while (cursor.position < cursor.length) {
    if (cursor.position % PROGRESS_EVERY === 0) options.onProgress?.(cursor.position / cursor.length);
    const before = run.keyframe();
    const thrown = attempt(run, cursor.position);
    if (thrown) return thrown;
    if (recent.push({ before, expected: sum() }) > depth) recent.shift();

    run.goTo(recent[0].before);
    for (const { expected } of recent) {
      const lastGood = cursor.position;
      const thrownAgain = attempt(run, lastGood);
      if (thrownAgain) return thrownAgain;
      const actual = sum();
      if (actual !== expected) return { ok: false, tick: cursor.position, lastGood, expected, actual };
      checked++;
    }
  }
  return { ok: true, ticks: cursor.length, checked };
}
