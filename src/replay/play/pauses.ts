import { checkSameActions } from '../file/actions.js';
import { BEGAN_PAUSED, ENDED_PAUSED, STILL } from '../file/marks.js';
import { contentsOf, type Recording } from '../file/recording.js';
import { toChecksum } from '../file/values.js';
import { compare, type OnProgress, type Replayed } from './compare.js';
import { Run, SKIPS, type SkipRule, STEPS_ON } from './run.js';
import { checkSimulation, refuseSimulation, type Simulation } from './simulation.js';

// A recorder sees that the inputs were paused, and never whether the game took its step. That is a rule of the game, so
// the simulation states it. Where it does not, each rule is tried against the file's checksums.

/** A game that pauses or resumes from inside its tick may skip that very step, or take it. */
const SKIPS_WHERE_STILL: readonly SkipRule[] = [
  { whereStill: BEGAN_PAUSED },
  { whereStill: ENDED_PAUSED },
  { whereStill: BEGAN_PAUSED | ENDED_PAUSED },
];

const STATE_THE_RULE =
  'Add `export const skipsPausedTicks = true` to the simulation, or `false` if the game steps while its input is paused';

const hasMark = ({ file }: Run, flag: number): boolean => file.marks.some(({ flags }) => flags & flag);

const checksumsCanTell = (run: Run): boolean =>
  run.simulation.skipsPausedTicks !== false && !!run.simulation.checksum && hasMark(run, STILL);

const leavesRuleOpen = (run: Run): boolean =>
  run.simulation.skipsPausedTicks === undefined && hasMark(run, BEGAN_PAUSED);

/** Plays `run`. If that fails, it gives the replay under the first rule that fits, or the one that fits for longest. */
export function bestReplay(run: Run, onProgress?: OnProgress): Replayed {
  let best = compare(run, onProgress);
  for (const rule of checksumsCanTell(run) ? SKIPS_WHERE_STILL : []) {
    if (best.verdict.ok) break;
    const next = compare(run.again(rule), onProgress);
    if (next.verdict.ok || next.verdict.tick > best.verdict.tick) best = next;
  }
  return best;
}

/** The game's own checksum may cover little of the world, so this compares all of it. */
function endInSameWorld(...runs: Run[]): boolean {
  try {
    const [a, b] = runs.map(({ simulation, world }) => toChecksum(simulation.save ? simulation.save(world) : world));
    return a === b;
  } catch {
    return false;
  }
}

/** Throws if the file fits a game that steps while paused and one that does not, and they end in different worlds. */
export function refuseGuess({ run, verdict }: Replayed): void {
  if (!leavesRuleOpen(run) || run.rule !== STEPS_ON || 'expected' in verdict) return;
  const other = compare(run.again(SKIPS));
  if ('expected' in other.verdict || endInSameWorld(run, other.run)) return;
  refuseSimulation(`the recording has paused ticks, and cannot show whether the game took them. ${STATE_THE_RULE}`);
}

/** A run by the rule that the simulation states. */
export function firstRun(recording: Recording, simulation: Simulation): Run {
  checkSimulation(simulation);
  const file = contentsOf(recording);
  checkSameActions(file.definitions, simulation.actions);
  return new Run(file, simulation);
}

/** A run that skips the steps that the recorded game did. */
export function faithfulRun(recording: Recording, simulation: Simulation): Run {
  const run = firstRun(recording, simulation);
  // A file from before version 3 played with every step that its checksums allowed, and still does.
  const needsProof = leavesRuleOpen(run) && recording.version >= 3;
  if (!needsProof && !checksumsCanTell(run)) return run;
  const best = bestReplay(run);
  if (needsProof) refuseGuess(best);
  return run.again(best.run.rule);
}
