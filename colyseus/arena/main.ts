// The command behind `npm run online`.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { parseArgs } from 'node:util';
import { serve } from './server.js';

const USAGE = 'npm run online -- [--host 127.0.0.1] [--port 2567] [--redis redis://127.0.0.1:6379 [--processes 2]]';

function wholeNumber(name: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && +text >= least && +text <= most) return +text;
  throw new Error(`--${name} must be a whole number from ${least} to ${most}.`);
}

/** Colyseus would retry for ever. */
async function checkRedis(url: string): Promise<void> {
  if (!/^rediss?:\/\//.test(url)) throw new Error('The Redis URL must begin with redis:// or rediss://.');
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port || 6379), hostname.replace(/[[\]]/g, ''));
  await once(socket, 'connect').catch((error) => {
    throw new Error(`Redis does not answer: ${error.message || error.code}`);
  });
  socket.destroy();
}

async function main(): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { host: text, port: text, redis: text, processes: text } });
  const host = values.host || '127.0.0.1';
  const redis = values.redis || process.env.REDIS_URL;
  const port = wholeNumber('port', values.port ?? '2567', 0, 65535);
  const processes = wholeNumber('processes', values.processes ?? (redis ? '2' : '1'), 1, 64);
  if (processes > 1 && !redis) throw new Error('Several processes need --redis, to share their rooms.');
  if (redis && ['0.0.0.0', '::'].includes(host)) {
    throw new Error(
      'With Redis, --host must be the address that players use, since processes send them to each other.',
    );
  }
  if (redis) await checkRedis(redis);

  console.log(`Arena is at ${await serve(host, port, redis)}`);
  for (let index = 1; index < processes; index++) {
    const options = ['--host', host, '--port', `${port && port + index}`, '--processes', '1'];
    fork(process.argv[1], options, { env: { ...process.env, REDIS_URL: redis } });
  }
}

// The other processes end with the first.
process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'));

await main().catch((error) => {
  console.error(`${error.message}\nUsage: ${USAGE}`);
  process.exit(1);
});
