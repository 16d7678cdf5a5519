import { fork } from 'node:child_process';
import { TickwiseError } from '../../core/check/error.js';
import type { Invocation } from '../arguments.js';
import type { CommandResult } from '../output.js';

/** What the command sends to the game's process. */
export interface GameJob {
  readonly request: Invocation;
  readonly bytes: Uint8Array;
}

/** What comes back: how far the game has loaded, and at last the result. */
export type GameReply = 'loading' | 'loaded' | CommandResult;

/** In seconds. */
const LOAD_TIMEOUT = 15;
/** Node's exit code when nothing is left that could settle a top-level await. */
const UNSETTLED = 13;
/** In milliseconds. A process that the game started may hold its pipes open after it has gone. */
const WAIT_FOR_PIPES = 2000;

/**
 * Runs a command that needs the game in a process of its own. Whatever the game prints, and however it exits, the
 * output and the exit code are then the command's.
 */
export function runWithGame(job: GameJob): Promise<CommandResult> {
  const { paths, flags } = job.request;
  // Anything but a terminal may be closed, and the game's own writes must not fail for that.
  const log = process.stderr.isTTY ? 2 : 'pipe';
  const child = fork(new URL('child.js', import.meta.url), {
    stdio: ['ignore', log, log, 'ipc'],
    serialization: 'advanced',
  });
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => process.stderr.write(text));
  const end = (): boolean => child.kill('SIGKILL');
  process.on('exit', end);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => {
      end();
      process.kill(process.pid, signal);
    });
  }

  return new Promise((resolve, reject) => {
    const fail = (problem: string): void => reject(new TickwiseError('module', `${paths[1]}: ${problem}`));
    const seconds = (flags['load-timeout'] as number) ?? LOAD_TIMEOUT;
    const tooSlow = `it did not finish loading in ${seconds} s. --load-timeout allows more.`;
    let loading: NodeJS.Timeout | undefined;
    let result: CommandResult | undefined;

    function settle(code: number | null, signal: string | null): void {
      if (result) resolve(result);
      else if (loading && code === UNSETTLED)
        fail('it never finishes loading, because a top-level await never settles.');
      else fail(`the game ended its process (${signal ?? `exit code ${code}`}) before there was a result.`);
    }

    child.on('message', (reply: GameReply) => {
      clearTimeout(loading);
      loading = undefined;
      if (typeof reply === 'object') result = reply;
      else if (reply === 'loading') loading = setTimeout(fail, Math.min(seconds * 1000, 2 ** 31 - 1), tooSlow);
    });
    child.on('error', reject);
    child.on('close', settle);
    child.on('exit', (code, signal) => setTimeout(settle, WAIT_FOR_PIPES, code, signal));
    child.send(job);
  });
}
