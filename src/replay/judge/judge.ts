import { TickwiseError } from '../../core/check/error.js';
import type { Definitions } from '../../core/definition.js';
import { clockOf, layOut } from '../../core/snapshot/layout.js';
import { checkSameActions } from '../file/actions.js';
import { loadRecording, type Recording, toBytes } from '../file/recording.js';
import { printable } from '../file/refusal.js';
import { compare, type Replayed } from '../play/compare.js';
import { bestReplay, refuseGuess } from '../play/pauses.js';
import { Run, type SkipRule } from '../play/run.js';
import { checkSimulation, type Simulation } from '../play/simulation.js';
import { checkOptions, type JudgeOptions, limitsFor } from './options.js';
import { checkDuration, createReferee, unfair } from './referee.js';

export type Judgement<World = unknown> =
  | { readonly ok: true; readonly world: World; readonly ticks: number }
  | { readonly ok: false; readonly reason: string };

/** A plain `elapsed()` had a `max` of 1000 when files of versions 1 and 2 were made, and they are scored by that. */
function actionsFor(recording: Recording, actions: Definitions): Definitions {
  const [ours, theirs] = [actions, recording.definitions].map((set) => clockOf(layOut(set)));
  const wasPlain = recording.version < 3 && ours?.options.max === 250 && theirs?.options.max === 1000;
  return wasPlain ? { ...actions, [theirs.name]: theirs.definition } : actions;
}

/** Plays the whole recording and gives its world, or throws the reason not to. */
function playOut(recording: Recording, simulation: Simulation, create: () => unknown, options: JudgeOptions): unknown {
  const { tickRate, players = 1 } = options;
  if (recording.players !== players) unfair(`has ${recording.players} players, and the game has ${players}`);
  if (recording.tickRate !== tickRate) unfair(`has a tickRate of ${recording.tickRate}, and the game has ${tickRate}`);
  checkSameActions(recording.definitions, simulation.actions);
  checkDuration(recording.duration, options);

  const actions = actionsFor(recording, simulation.actions);
  const replay = (rule: SkipRule): Replayed =>
    compare(new Run(recording, simulation, rule, createReferee(recording, actions, create(), options)));
  const best = bestReplay(recording, simulation, replay);
  const { run, verdict } = best;
  if (verdict.ok) {
    refuseGuess(recording, simulation, best, replay);
    return (best.savedBeforeStep ? replay({ ...run.rule, last: true }).run : run).world;
  }
  if (verdict.error instanceof TickwiseError) throw verdict.error;
  if ('error' in verdict)
    unfair(`makes the game throw on tick ${verdict.tick}: ${String(verdict.error).slice(0, 300)}`);
  if (!verdict.tick) unfair('starts from another world than the one that create() makes from `data`');
  const hint = verdict.message?.slice(0, -1) ?? 'Either the file was edited, or the game is not deterministic';
  return unfair(`led the player to another world than it does here, by tick ${verdict.tick}. ${hint}`);
}

/**
 * Plays a stranger's file by the game's own rules, and gives the world that its snapshots lead to. Where the player saw
 * another world, it gives the reason instead. It throws for bad options, and never for what is in the file.
 */
export function judge<Of extends Definitions, World>(
  bytes: Uint8Array | ArrayBuffer,
  simulation: Simulation<Of, World>,
  options: JudgeOptions<NoInfer<Of>>,
): Judgement<World> {
  checkSimulation(simulation);
  const layout = layOut(simulation.actions);
  const rules = options as JudgeOptions;
  checkOptions(rules, layout);
  const file = toBytes(bytes);
  const limits = limitsFor(rules, layout);
  const { skipsPausedTicks = simulation.skipsPausedTicks } = rules;
  // The simulation may be an instance of a class, whose methods need it as their `this`.
  const game: Simulation = {
    actions: simulation.actions,
    // A copy, or a game that plays in its `data` would start the next run where this one ended.
    create: () => simulation.create(structuredClone(options.data)),
    step: simulation.step.bind(simulation),
    checksum: simulation.checksum?.bind(simulation),
    save: simulation.save?.bind(simulation),
    skipsPausedTicks,
  };
  // An error in `create` is the caller's, so the first world is made where it is not caught.
  const unused = [game.create(undefined)];
  try {
    const recording = loadRecording(file, { limits });
    const world = playOut(recording, game, () => unused.pop() ?? game.create(undefined), rules) as World;
    return { ok: true, world, ticks: recording.length };
  } catch (error) {
    return { ok: false, reason: printable(error instanceof TickwiseError ? error.message : String(error)) };
  }
}
