#!/usr/bin/env node
import { createRequire } from 'node:module';
import type { TickwiseError } from '../core/check/error.js';
import { contentsOf } from '../replay/file/recording.js';
import { isFaultOfFile } from '../replay/file/refusal.js';
import { HELP, readArguments } from './arguments.js';
import { diff } from './commands/diff.js';
import { dump } from './commands/dump.js';
import { info } from './commands/info.js';
import { refused } from './commands/judge.js';
import { openRecording, readBytes } from './files.js';
import { runWithGame } from './game/parent.js';
import { type CommandResult, failure, print } from './output.js';
import { Progress } from './progress.js';

const args = process.argv.slice(2);
const progress = new Progress();

const say = (lines: Iterable<string>): CommandResult => ({ exitCode: 0, lines });

async function carryOut(): Promise<CommandResult> {
  const request = readArguments(args);
  const { command, paths, flags } = request;
  if (command === 'help') return say(HELP.split('\n'));
  if (command === 'version') return say([createRequire(import.meta.url)('tickwise/package.json').version]);
  progress.quiet = !!flags.quiet;

  const bytes = await readBytes(paths[0]).catch((error: TickwiseError) => {
    // To a judge, a file that is no recording is one more run to refuse.
    if (command === 'judge' && isFaultOfFile(error.code)) return refused(error.message);
    throw error;
  });
  if ('exitCode' in bytes) return bytes;
  if (command === 'verify' || command === 'judge') return runWithGame({ request, bytes });

  const open = (path: string, file: Uint8Array) => contentsOf(openRecording(path, file, !!flags.recover, progress));
  const first = open(paths[0], bytes);
  if (command === 'info') return info(first, bytes.length);
  if (command === 'dump') return say(dump(first, progress));
  return diff(first, open(paths[1], await readBytes(paths[1])), progress);
}

async function show({ exitCode, json, lines }: CommandResult): Promise<void> {
  process.exitCode = exitCode;
  progress.clear();
  if (json && args.includes('--json')) await print(process.stdout, [JSON.stringify(json)]);
  else await print(exitCode === 2 ? process.stderr : process.stdout, lines);
  progress.clear();
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // `tickwise dump … | head` has had all that it wants.
  if (error.code === 'EPIPE') process.exit();
  process.stderr.write(`tickwise: cannot write the output: ${error.message}\n`);
  process.exit(2);
});

// With nowhere to say what went wrong, the exit code must still be right.
process.stderr.on('error', () => {});

await carryOut()
  .then(show)
  .catch((error) => show(failure(error)));
// A game that never finishes loading is still running. Its logs may still be on their way out.
await print(process.stderr, []);
process.exit();
