import { TickwiseError } from '../../core/check/error.js';
import { toJson } from '../../replay/file/values.js';
import { judge as judgeFile } from '../../replay/judge/judge.js';
import type { JudgeOptions } from '../../replay/judge/options.js';
import type { Simulation } from '../../replay/play/simulation.js';
import type { Invocation } from '../arguments.js';
import { type CommandResult, count, shorten } from '../output.js';

/** A game's module may export the options of `judge` as `rules`. Command-line flags override them. */
type Ranked = Simulation & { readonly rules?: Partial<JudgeOptions> };

function optionsOf({ rules }: Ranked, flags: Invocation['flags']): JudgeOptions {
  const options: Record<string, unknown> = { ...rules };
  const names = { data: 'data', 'tick-rate': 'tickRate', 'max-ticks': 'maxTicks', players: 'players' } as const;
  for (const [flag, name] of Object.entries(names)) {
    const given = flags[flag as keyof typeof names];
    if (given !== undefined) options[name] = given;
    if (options[name] === undefined && (name === 'tickRate' || name === 'maxTicks')) {
      throw new TickwiseError('usage', `judge needs --${flag}, or a module that exports rules with ${name}.`);
    }
  }
  return options as unknown as JudgeOptions;
}

const GIVE_DATA = `Give it with --data, such as --data '{"seed":7}', or export rules with data.`;

function checkNeedsNoData(simulation: Simulation): void {
  try {
    simulation.create(undefined);
  } catch (error) {
    throw new TickwiseError('usage', `The game's create() threw with no data (${error}). ${GIVE_DATA}`);
  }
}

export const refused = (reason: string): CommandResult => ({
  exitCode: 1,
  json: { ok: false, reason },
  lines: [`Refused. ${reason}`],
});

export function judge(bytes: Uint8Array, simulation: Ranked, flags: Invocation['flags']): CommandResult {
  const options = optionsOf(simulation, flags);
  if (options.data === undefined) checkNeedsNoData(simulation);
  const result = judgeFile(bytes, simulation, options);
  if (!result.ok) {
    // A game may keep its data in the world, and miss it only in a step.
    const mayLackData = options.data === undefined && result.reason.includes('throw on tick');
    return refused(
      mayLackData ? `${result.reason} It had no data. ${GIVE_DATA}` : result.reason.replace('`data`', '--data'),
    );
  }
  const world = toJson(simulation.save ? simulation.save(result.world) : result.world, 'world', false);
  const lines = [`Accepted: ${count(result.ticks, 'tick')}.`, `World: ${shorten(JSON.stringify(world))}`];
  return { exitCode: 0, json: { ...result, world }, lines };
}
