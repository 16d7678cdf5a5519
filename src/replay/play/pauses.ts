import { BEGAN_PAUSED, ENDED_PAUSED, STILL } from '../file/marks.js';
import { contentsOf, type Recording } from '../file/recording.js';
import { toChecksum } from '../file/values.js';
import { compare, type OnProgress, type Replayed } from './compare.js';
import { Run, type SkipRule } from './run.js';
import { checkSimulation, refuseSimulation, type Simulation } from './simulation.js';

// A recorder sees that the inputs were paused, and never whether the game took its step. That is a rule of the game, so
// the simulation states it. Where it does not, each rule is tried against the file's checksums.

const STEPS_ON: SkipRule = {};
const SKIPS: SkipRule = { always: BEGAN_PAUSED };
/** A game that pauses or resumes from inside its tick may skip that very step, or take it. */
const SKIPS_WHERE_STILL: readonly SkipRule[] = [
  { whereStill: BEGAN_PAUSED },
  { whereStill: ENDED_PAUSED },
  { whereStill: BEGAN_PAUSED | ENDED_PAUSED },
];

const STATE_THE_RULE =
  'Add `export const skipsPausedTicks = true` to the simulation, or `false` if the game steps while its input is paused';

const hasMark = (recording: Recording, flag: number): boolean =>
  contentsOf(recording).marks.some(({ flags }) => flags & flag);

function rulesToTry(recording: Recording, { skipsPausedTicks, checksum }: Simulation): readonly SkipRule[] {
  const canTell = skipsPausedTicks !== false && checksum && hasMark(recording, STILL);
  return [skipsPausedTicks ? SKIPS : STEPS_ON, ...(canTell ? SKIPS_WHERE_STILL : [])];
}

type Replay = (rule: SkipRule) => Replayed;

export const replayOf =
  (recording: Recording, simulation: Simulation, onProgress?: OnProgress): Replay =>
  (rule) =>
    compare(new Run(recording, simulation, rule), onProgress);

/** The replay under the first rule that fits all checksums, or else under the one that fits for longest. */
export function bestReplay(recording: Recording, simulation: Simulation, replay: Replay): Replayed {
  const [first, ...others] = rulesToTry(recording, simulation);
  let best = replay(first);
  for (const rule of others) {
    if (best.verdict.ok) break;
    const next = replay(rule);
    if (next.verdict.ok || next.verdict.tick > best.verdict.tick) best = next;
  }
  return best;
}

/** The game's own checksum may cover little of the world, so this compares all of it. */
function isSameWorld(simulation: Simulation, ...worlds: unknown[]): boolean {
  try {
    const [first, second] = worlds.map((world) => toChecksum(simulation.save ? simulation.save(world) : world));
    return first === second;
  } catch {
    return false;
  }
}

const leavesRuleOpen = (recording: Recording, simulation: Simulation): boolean =>
  simulation.skipsPausedTicks === undefined && hasMark(recording, BEGAN_PAUSED);

/** Throws if the file fits a game that steps while paused and one that does not, and they end in different worlds. */
export function refuseGuess(recording: Recording, simulation: Simulation, best: Replayed, replay: Replay): void {
  if (!leavesRuleOpen(recording, simulation) || best.run.rule !== STEPS_ON || 'expected' in best.verdict) return;
  const { run, verdict } = replay(SKIPS);
  if ('expected' in verdict || isSameWorld(simulation, best.run.world, run.world)) return;
  refuseSimulation(`the recording has paused ticks, and cannot show whether the game took them. ${STATE_THE_RULE}`);
}

/** A run that skips the steps that the recorded game did. */
export function startRun<World>(recording: Recording, simulation: Simulation): Run<World> {
  checkSimulation(simulation);
  const rules = rulesToTry(recording, simulation);
  // A file from before version 3 played with every step that its checksums allowed, and still does.
  const needsProof = leavesRuleOpen(recording, simulation) && recording.version >= 3;
  if (rules.length === 1 && !needsProof) return new Run(recording, simulation, rules[0]);
  const replay = replayOf(recording, simulation);
  const best = bestReplay(recording, simulation, replay);
  if (needsProof) refuseGuess(recording, simulation, best, replay);
  return new Run(recording, simulation, best.run.rule);
}
