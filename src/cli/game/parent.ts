import { fork } from 'node:child_process';
import { Refusal, type Report } from '../output.js';
import type { Job, Reply } from './messages.js';

/** In seconds. */
const LOAD_TIMEOUT = 15;
/** Node's exit code when nothing is left that could settle a top-level await. */
const UNSETTLED = 13;

/**
 * Runs a command that needs the game in a process of its own. Whatever the game prints, and however it exits, the
 * output and the exit code are then the command's.
 */
export function runWithGame(job: Job): Promise<Report> {
  const { paths, flags } = job.request;
  const child = fork(new URL('child.js', import.meta.url), {
    stdio: ['ignore', 2, 2, 'ipc'],
    serialization: 'advanced',
  });
  const end = (): boolean => child.kill('SIGKILL');
  process.on('exit', end);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => {
      end();
      process.kill(process.pid, signal);
    });
  }

  return new Promise((resolve, reject) => {
    const fail = (problem: string): void => reject(new Refusal('module', `${paths[1]}: ${problem}`));
    const seconds = flags['load-timeout'] ?? LOAD_TIMEOUT;
    const tooSlow = `it did not finish loading in ${seconds} s. --load-timeout allows more.`;
    let loading: NodeJS.Timeout | undefined;

    child.on('message', (reply: Reply) => {
      clearTimeout(loading);
      loading = undefined;
      if ('report' in reply) resolve(reply.report);
      else if ('code' in reply) reject(new Refusal(reply.code, reply.message, reply.isTrace));
      else if (reply.stage === 'loading') loading = setTimeout(fail, Math.min(seconds * 1000, 2 ** 31 - 1), tooSlow);
    });
    child.on('error', reject);
    child.on('close', (code, signal) => {
      if (loading && code === UNSETTLED) fail('it never finishes loading, because a top-level await never settles.');
      else fail(`the game ended its process (${signal ?? `exit code ${code}`}) before there was a result.`);
    });
    child.send(job);
  });
}
