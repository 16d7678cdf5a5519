#!/usr/bin/env node
import { createRequire } from 'node:module';
import { isFaultOfFile } from '../replay/file/refusal.js';
import { HELP, type Invocation, readArguments } from './arguments.js';
import { diff } from './commands/diff.js';
import { dump } from './commands/dump.js';
import { info } from './commands/info.js';
import { refused } from './commands/judge.js';
import { openRecording, readBytes } from './files.js';
import { runWithGame } from './game/parent.js';
import { type CommandResult, print, toCommandError } from './output.js';
import { createProgress, type Progress } from './progress.js';

const say = (text: string): CommandResult => ({ ok: true, json: undefined, lines: text.split('\n') });

async function carryOut(request: Invocation, progress: Progress): Promise<CommandResult> {
  const { command, paths, flags } = request;
  if (command === 'help') return say(HELP);
  if (command === 'version') return say(createRequire(import.meta.url)('tickwise/package.json').version);

  if (command === 'verify' || command === 'judge') {
    try {
      return await runWithGame({ request, bytes: await readBytes(paths[0]) });
    } catch (error) {
      // To a judge, a file that is no recording is one more run to refuse.
      const { code, message } = toCommandError(error);
      if (command === 'judge' && isFaultOfFile(code)) return refused(message);
      throw error;
    }
  }

  const open = (path: string, bytes: Uint8Array) => openRecording(path, bytes, !!flags.recover, progress);
  const bytes = await readBytes(paths[0]);
  const first = await open(paths[0], bytes);
  if (command === 'info') return info(first, bytes.length);
  if (command === 'dump') return dump(first, progress);
  return diff(first, await open(paths[1], await readBytes(paths[1])), progress);
}

async function main(args: string[]): Promise<void> {
  const json = args.includes('--json');
  let progress: Progress | undefined;
  try {
    const request = readArguments(args);
    progress = createProgress(process.stderr, !!request.flags.quiet);
    const report = await carryOut(request, progress);
    process.exitCode = report.ok ? 0 : 1;
    progress.clear();
    await print(process.stdout, json && report.json ? [JSON.stringify(report.json)] : report.lines);
    progress.clear();
  } catch (error) {
    process.exitCode = 2;
    progress?.clear();
    const { code, message, isTrace } = toCommandError(error);
    if (json) await print(process.stdout, [JSON.stringify({ error: { code, message } })]);
    else await print(process.stderr, isTrace ? `tickwise: ${message}`.split('\n') : [`tickwise: ${message}`]);
  }
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // `tickwise dump … | head` has had all that it wants.
  if (error.code === 'EPIPE') process.exit();
  process.stderr.write(`tickwise: cannot write the output: ${error.message}\n`);
  process.exit(2);
});

// With nowhere to say what went wrong, the exit code must still be right.
process.stderr.on('error', () => {});

await main(process.argv.slice(2));
// A game that never finishes loading is still running. Its logs may still be on their way out.
await print(process.stderr, []);
process.exit();
