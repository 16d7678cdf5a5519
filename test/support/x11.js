import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { findProgram } from '../../scripts/programs.js';

/** Ends a child process and waits for it. */
export async function end(child) {
  if (child.exitCode !== null || child.signalCode) return;
  child.kill();
  await once(child, 'exit');
}

/** A private X display. `xdotool(...)` sends it events that a browser cannot tell from a real keyboard's or mouse's. */
export async function startDisplay() {
  const flags = ['-displayfd', '1', '-screen', '0', '1000x800x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn(findProgram('xvfb'), flags, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await once(server.stdout, 'data');
  const name = `:${String(number).trim()}`;
  const env = { ...process.env, DISPLAY: name };
  return {
    name,
    async xdotool(...words) {
      const { stdout } = await promisify(execFile)(findProgram('xdotool'), words.join(' ').split(' '), { env });
      return stdout.trim();
    },
    close: () => end(server),
  };
}
