import { parseArgs } from 'node:util';
import { nearest } from '../core/check/nearest.js';
import { Refusal } from './output.js';

export const HELP = `Usage: tickwise <command> [options]

Commands:
  info <recording>             Show its length, players, data and actions
  dump <recording>             Print all that the game saw, as JSON lines
  diff <first> <second>        Find where two recordings first differ
  verify <recording> <module>  Replay it through the game and compare checksums.
                               The module exports actions, create, step and checksum

Options:
  --json         Print the result, or the error, as one line of JSON
  --recover      Use the whole chunks of a file that is cut short
  --rollback     With verify: also rewind and run every tick again
  -q, --quiet    Show no progress
  -h, --help     Show this text
  -v, --version  Show the version

A recording named - is read from standard input.

Exit codes:
  0  All is well
  1  The recordings differ, the replay differs, or the game threw
  2  The command could not be carried out`;

const OPERANDS = {
  info: ['recording'],
  dump: ['recording'],
  diff: ['first', 'second'],
  verify: ['recording', 'module'],
};

const OPTIONS = {
  json: { type: 'boolean' },
  recover: { type: 'boolean' },
  rollback: { type: 'boolean' },
  quiet: { type: 'boolean', short: 'q' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

export interface Request {
  readonly command: keyof typeof OPERANDS | 'help' | 'version';
  readonly paths: readonly string[];
  readonly flags: { readonly [Name in keyof typeof OPTIONS]?: boolean };
}

function misuse(problem: string): never {
  throw new Refusal('usage', `${problem} See tickwise --help.`);
}

export function readArguments(args: string[]): Request {
  // Not strict, so that a mistake can be answered with the nearest option.
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true, strict: false });
  for (const [name, value] of Object.entries(values)) {
    const meant = nearest(name, Object.keys(OPTIONS));
    if (meant !== name) misuse(`There is no option "${name}".${meant ? ` Did you mean --${meant}?` : ''}`);
    if (value !== true) misuse(`--${name} takes no value.`);
  }
  const flags = values as Request['flags'];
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
  if (flags.rollback && command !== 'verify') misuse('--rollback goes only with verify.');
  if (paths[1] === '-' && (paths[0] === '-' || command === 'verify')) misuse('Only one recording can be piped in.');
  return { command, paths, flags };
}
