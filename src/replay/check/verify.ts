import { TickwiseError } from '../../core/check/error.js';
import { ofType, range, shape } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Recording } from '../file/recording.js';
import { toChecksum } from '../file/values.js';
import { attempt, PROGRESS_EVERY, type Verdict } from '../play/compare.js';
import { bestReplay, faithfulRun, firstRun } from '../play/pauses.js';
import type { Simulation } from '../play/simulation.js';

interface VerifyOptions {
  /** Called every so often with how much is done, from 0 to 1. */
  onProgress?(part: number): void;
}

/** Replays a game, and compares its checksums with the recorded ones. */
export function verify<Of extends Definitions, World>(
  recording: Recording,
  simulation: Simulation<Of, World>,
  options: VerifyOptions = {},
): Verdict {
  shape({ onProgress: ofType('function') })(options, 'verify options');
  const run = firstRun(recording, simulation);
  if (recording.checksumEvery) ofType('function')(simulation.checksum, 'simulation.checksum');
  const { verdict } = bestReplay(run, options.onProgress);
  if (!verdict.ok || verdict.checked) return verdict;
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
  const run = faithfulRun(recording, simulation);
  const sum = (): number => run.checksum() ?? toChecksum(run.world);
  /** The last ticks: the way back to where each began, and its checksum when it was first run. */
  const recent: { goBack(): void; expected: number }[] = [];
  let checked = 0;

  while (run.position < recording.length) {
    if (run.position % PROGRESS_EVERY === 0) options.onProgress?.(run.position / recording.length);
    const goBack = run.bookmark();
    const thrown = attempt(run, run.position);
    if (thrown) return thrown;
    if (recent.push({ goBack, expected: sum() }) > depth) recent.shift();

    recent[0].goBack();
    for (const { expected } of recent) {
      const lastGood = run.position;
      const thrownAgain = attempt(run, lastGood);
      if (thrownAgain) return thrownAgain;
      const actual = sum();
      if (actual !== expected) return { ok: false, tick: run.position, lastGood, expected, actual };
      checked++;
    }
  }
  return { ok: true, ticks: recording.length, checked };
}
