import { TickwiseError } from '../../core/check/error.js';
import type { Definitions } from '../../core/definition.js';
import { layOut } from '../../core/snapshot/layout.js';
import { contentsOf, loadRecording, toBytes } from '../file/recording.js';
import { printable } from '../file/refusal.js';
import { compare } from '../play/compare.js';
import { bestReplay, refuseGuess } from '../play/pauses.js';
import { checkSimulation, type Simulation } from '../play/simulation.js';
import { checkOptions, type JudgeOptions, limitsFor, unfair } from './options.js';
import { Referee } from './referee.js';

export type Judgement<World = unknown> =
  | { readonly ok: true; readonly world: World; readonly ticks: number }
  | { readonly ok: false; readonly reason: string };

/** Plays the whole recording and gives its world, or throws the reason not to. */
function playOut(referee: Referee): unknown {
  const best = bestReplay(referee);
  const { run, verdict } = best;
  if (verdict.ok) {
    refuseGuess(best);
    return (best.savedBeforeStep ? compare(run.again({ ...run.rule, last: true })).run : run).world;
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
  // A copy, or a game that plays in its `data` would start the next run where this one ended.
  const create = (): World => simulation.create(structuredClone(options.data));
  // An error in `create` is the caller's, so the first world is made where it is not caught.
  const unused = [create()];
  // The simulation may be an instance of a class, whose methods need it as their `this`.
  const game: Simulation = {
    actions: simulation.actions,
    create: () => unused.pop() ?? create(),
    step: simulation.step.bind(simulation),
    checksum: simulation.checksum?.bind(simulation),
    save: simulation.save?.bind(simulation),
    skipsPausedTicks: rules.skipsPausedTicks ?? simulation.skipsPausedTicks,
  };
  try {
    const recorded = contentsOf(loadRecording(file, { limits }));
    return { ok: true, world: playOut(new Referee(recorded, game, rules)) as World, ticks: recorded.length };
  } catch (error) {
    return { ok: false, reason: printable(error instanceof TickwiseError ? error.message : String(error)) };
  }
}
