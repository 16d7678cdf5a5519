import { once } from 'node:events';
import { judge } from '../commands/judge.js';
import { verify } from '../commands/verify.js';
import { openRecording } from '../files.js';
import { type CommandResult, failure } from '../output.js';
import { Progress } from '../progress.js';
import { openSimulation } from './module.js';
import type { GameJob, GameReply } from './parent.js';

// The game's own process. Its standard output is the command's standard error.

const send = process.send?.bind(process) as (reply: GameReply, sent: () => void) => void;
const reply = (message: GameReply): Promise<void> => new Promise((resolve) => send(message, () => resolve()));
// A game that finds `process.send` may take itself for a worker, and send the command messages of its own.
process.send = undefined;
const streams = [process.stdout, process.stderr];
// A closed pipe must not crash the game when it logs.
for (const stream of streams) stream.on('error', () => {});
// The game may replace these, as to silence its logs.
const writes = streams.map((stream) => stream.write.bind(stream));
const exit = process.exit.bind(process);

const [{ request, bytes }] = (await once(process, 'message')) as [GameJob];
const { command, paths, flags } = request;
const progress = new Progress(!!flags.quiet);

async function carryOut(): Promise<CommandResult> {
  const recording = command === 'verify' && openRecording(paths[0], bytes, !!flags.recover, progress);
  await reply('loading');
  const simulation = await openSimulation(paths[1]);
  await reply('loaded');
  return recording ? verify(recording, simulation, !!flags.rollback, progress) : judge(bytes, simulation, flags);
}

const result = await carryOut().catch(failure);
progress.clear();
// The game may have left a timer running, so this process is ended, once its logs are out.
for (const write of writes) await new Promise((resolve) => write('', resolve));
await reply(result);
exit();
