#!/usr/bin/env node
import { Console } from 'node:console';
import { createRequire } from 'node:module';
import { TickwiseError } from '../core/check/error.js';
import { HELP, type Request, readArguments } from './arguments.js';
import { diff } from './commands/diff.js';
import { dump } from './commands/dump.js';
import { info } from './commands/info.js';
import { verify } from './commands/verify.js';
import { type Opened, openRecording, openSimulation } from './files.js';
import { print, Refusal, type Report } from './output.js';
import { createProgress, type Progress } from './progress.js';

const say = (text: string): Report => ({ ok: true, json: undefined, lines: text.split('\n') });

async function carryOut({ command, paths, flags }: Request, progress: Progress): Promise<Report> {
  if (command === 'help') return say(HELP);
  if (command === 'version') return say(createRequire(import.meta.url)('tickwise/package.json').version);

  async function open(path: string): Promise<Opened> {
    const opened = await openRecording(path, !!flags.recover, progress);
    const { complete, length } = opened.recording;
    progress.clear();
    if (!complete) await print(process.stderr, [`tickwise: ${path} is cut short. Using its first ${length} ticks.`]);
    return opened;
  }

  const first = await open(paths[0]);
  if (command === 'info') return info(first);
  if (command === 'dump') return dump(first.recording, progress);
  if (command === 'diff') return diff(first.recording, (await open(paths[1])).recording, progress);
  // What the game logs must not end up in the JSON.
  globalThis.console = new Console(process.stderr);
  return verify(first.recording, await openSimulation(paths[1]), !!flags.rollback, progress);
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
    // Anything else comes from the game's create() or checksum(), and its stack says where.
    const known = error instanceof Refusal || error instanceof TickwiseError;
    const { code, message } = known ? error : { code: 'module', message: String((error as Error)?.stack ?? error) };
    if (json) await print(process.stdout, [JSON.stringify({ error: { code, message } })]);
    else await print(process.stderr, known ? [`tickwise: ${message}`] : `tickwise: ${message}`.split('\n'));
  }
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // `tickwise dump … | head` has had all that it wants.
  if (error.code === 'EPIPE') process.exit();
  process.stderr.write(`tickwise: cannot write the output: ${error.message}\n`);
  process.exit(2);
});

await main(process.argv.slice(2));
// A game's module may have left a timer running.
process.exit();
