import { parseArgs } from 'node:util';
import { TickwiseError } from '../core/check/error.js';
import { nearest } from '../core/check/nearest.js';

export const HELP = `Usage: tickwise <command> [options]

Commands:
  info <recording>             Show its length, players, data and actions
  dump <recording>             Print all that the game saw, as JSON lines
  diff <first> <second>        Find where two recordings first differ
  verify <recording> <module>  Replay it through the game and compare checksums.
                               The module exports actions, create, step and checksum
  judge <recording> <module>   Play a stranger's input by the game's own rules,
                               and print the world that it leads to

Options:
  --json         Print the result, or the error, as one line of JSON
  --recover      Use the whole chunks of a file that is cut short
  --rollback     With verify: also rewind and run every tick again
  -q, --quiet    Show no progress
  -h, --help     Show this text
  -v, --version  Show the version

Options of judge, which count over the rules that the module exports:
  --tick-rate <n>  The game's ticks per second
  --max-ticks <n>  The longest run to play
  --data <json>    What create is given, such as '{"seed":7}'
  --players <n>    Default 1

With verify or judge, --load-timeout <seconds> is how long the module may take to load.
A recording named - is read from standard input.

Exit codes:
  0  All is well
  1  The recordings differ, the replay differs, the game threw, or judge refuses the run
  2  The command could not be carried out`;

const OPERANDS = {
  info: ['recording'],
  dump: ['recording'],
  diff: ['first', 'second'],
  verify: ['recording', 'module'],
  judge: ['recording', 'module'],
};

/** `only` lists the commands that take an option, where not all do. */
const OPTIONS = {
  json: { type: 'boolean' },
  recover: { type: 'boolean', only: ['info', 'dump', 'diff', 'verify'] },
  rollback: { type: 'boolean', only: ['verify'] },
  data: { type: 'string', only: ['judge'] },
  'tick-rate': { type: 'string', only: ['judge'] },
  'max-ticks': { type: 'string', only: ['judge'] },
  players: { type: 'string', only: ['judge'] },
  'load-timeout': { type: 'string', only: ['verify', 'judge'] },
  quiet: { type: 'boolean', short: 'q' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

type Option = keyof typeof OPTIONS;

export interface Invocation {
  readonly command: keyof typeof OPERANDS | 'help' | 'version';
  readonly paths: readonly string[];
  /** True for a switch, the parsed JSON for `data`, and otherwise a number. */
  readonly flags: Partial<Record<Option, unknown>>;
}

function misuse(problem: string): never {
  throw new TickwiseError('usage', `${problem} See tickwise --help.`);
}

function readValue(name: Option, value: string | boolean | undefined): unknown {
  if (OPTIONS[name].type === 'boolean') return value === true || misuse(`--${name} takes no value.`);
  if (typeof value !== 'string') misuse(`--${name} needs a value.`);
  if (name !== 'data') return Number(value) > 0 ? Number(value) : misuse(`--${name} takes a number above 0.`);
  try {
    return JSON.parse(value);
  } catch (error) {
    return misuse(`--data takes JSON: ${(error as Error).message}.`);
  }
}

export function readArguments(args: string[]): Invocation {
  // Not strict, so that a mistake can be answered with the nearest option.
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true, strict: false });
  const entries = Object.entries(values).map(([name, value]) => {
    const meant = nearest(name, Object.keys(OPTIONS));
    if (meant !== name) misuse(`There is no option "${name}".${meant ? ` Did you mean --${meant}?` : ''}`);
    return [name, readValue(name as Option, value)];
  });
  const flags: Invocation['flags'] = Object.fromEntries(entries);
  const [word, ...paths] = positionals;
  if (flags.help || word === 'help') return { command: 'help', paths, flags };
  if (flags.version) return { command: 'version', paths, flags };

  const commands = Object.keys(OPERANDS);
  if (!commands.includes(word)) {
    const problem = word === undefined ? 'A command is missing.' : `There is no command "${word}".`;
    misuse(`${problem} The commands are ${commands.join(', ')}.`);
  }
  const command = word as keyof typeof OPERANDS;
  const operands = OPERANDS[command];
  if (paths.length !== operands.length) misuse(`Usage: tickwise ${command} <${operands.join('> <')}>.`);
  for (const [name, option] of Object.entries(OPTIONS)) {
    const takers: readonly string[] = 'only' in option ? option.only : commands;
    if (name in flags && !takers.includes(command)) misuse(`--${name} goes only with ${takers.join(', ')}.`);
  }
  if (paths[1] === '-' && (paths[0] === '-' || operands[1] === 'module')) misuse('Only one recording can be piped in.');
  return { command, paths, flags };
}
