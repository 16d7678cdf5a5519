import { checkRollback, verify as verifyChecksums } from '../../replay/check/verify.js';
import { contentsOf, type Recording } from '../../replay/file/recording.js';
import type { Verdict } from '../../replay/play/compare.js';
import type { Simulation } from '../../replay/play/simulation.js';
import { type CommandResult, count, hex, timeOf } from '../output.js';
import type { Progress } from '../progress.js';

type Check = 'replay' | 'rollback';

/** The lines of a stack that are the game's, which come before those of the check. */
function traceOf(error: unknown): string[] {
  const lines = String((error as Error | undefined)?.stack ?? error).split('\n');
  const ours = lines.findIndex((line) => line.includes(' at takeStep '));
  return ours < 0 ? lines : lines.slice(0, ours);
}

function explain(check: Check, verdict: Verdict, recording: Recording): string[] {
  if (verdict.ok) {
    const done = `${count(verdict.ticks, 'tick')}, ${count(verdict.checked, 'checksum')}`;
    if (check === 'rollback') return [`Every rollback gave the same world: ${done}.`];
    const unchecked = `The recorded game threw on tick ${verdict.threwAt}, so no checksum after that was compared.`;
    return [`The replay matches: ${done}.`, ...(verdict.threwAt ? [unchecked] : [])];
  }
  const { tick, lastGood, expected = 0, actual = 0 } = verdict;
  const when = `tick ${tick} (${timeOf(contentsOf(recording), tick)})`;
  if ('error' in verdict) return [`The game threw on ${when}:`, ...traceOf(verdict.error)];
  if (check === 'rollback') {
    return [
      `A rollback changes ${when}: the checksum was ${hex(expected)}, and then ${hex(actual)}.`,
      'Look for state outside the world, a clock, or Math.random.',
    ];
  }
  const lines = [`The replay differs at ${when}: recorded ${hex(expected)}, replayed ${hex(actual)}.`];
  if (lastGood === undefined) lines.push('The world differs from the start. Check create(), or record a state.');
  else if (lastGood < tick - 1) lines.push(`It last matched at tick ${lastGood}, so the fault lies between the two.`);
  if (verdict.message) lines.push(verdict.message);
  else if (tick && tick === recording.length) {
    lines.push(
      'Only the last checksum differs. If the game caught an error of its step and then saved, call recorder.stepThrew() first.',
    );
  }
  return lines;
}

export function verify(
  recording: Recording,
  simulation: Simulation,
  rollback: boolean,
  progress: Progress,
): CommandResult {
  const verdicts: [Check, Verdict][] = [];
  // The rollback check brings checksums of its own.
  if (!rollback || recording.checksumEvery) {
    const onProgress = progress.of('Replaying');
    verdicts.push(['replay', verifyChecksums(recording, simulation, { onProgress })]);
  }
  if (rollback) {
    const onProgress = progress.of('Rolling back');
    verdicts.push(['rollback', checkRollback(recording, simulation, { onProgress })]);
  }

  const ok = verdicts.every(([, verdict]) => verdict.ok);
  const plain = (verdict: Verdict): object =>
    'error' in verdict ? { ...verdict, error: String(verdict.error) } : verdict;
  return {
    exitCode: ok ? 0 : 1,
    json: { ok, ...Object.fromEntries(verdicts.map(([check, verdict]) => [check, plain(verdict)])) },
    lines: verdicts.flatMap(([check, verdict]) => explain(check, verdict, recording)),
  };
}
