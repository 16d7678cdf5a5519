import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { getSystemErrorMap } from 'node:util';
import { checkBeginning } from '../replay/file/container.js';
import { checkLimit } from '../replay/file/limits.js';
import { loadRecording, type Recording } from '../replay/file/recording.js';
import { checkSimulation, type Simulation } from '../replay/play/simulation.js';
import { Refusal } from './output.js';
import type { Progress } from './progress.js';

/** Names the file, and puts the system's own words in place of `ENOENT` and the like. */
function refusal(path: string, error: unknown, advice = ''): Refusal {
  const { code = 'invalid', errno, message = String(error) } = Object(error) as NodeJS.ErrnoException;
  const system = getSystemErrorMap().get(errno ?? 0)?.[1];
  const reason = code === 'EISDIR' ? 'this is a folder, not a file' : (system ?? message);
  return new Refusal(system ? 'unreadable' : code, `${path === '-' ? 'standard input' : path}: ${reason}${advice}`);
}

/** Reads piece by piece, so that a video or an endless pipe is refused at its first bytes. */
async function readBytes(path: string): Promise<Buffer> {
  const declared = path === '-' ? 0 : (await stat(path)).size;
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of path === '-' ? process.stdin : createReadStream(path)) {
    // A few bytes cannot tell a foreign file from a mangled one.
    if (!size && piece.length >= 16) checkBeginning(piece);
    size += piece.length;
    checkLimit('bytes', Math.max(size, declared));
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

export interface Opened {
  readonly recording: Recording;
  /** The size of the file. */
  readonly bytes: number;
}

/** `-` is standard input. */
export async function openRecording(path: string, recover: boolean, progress: Progress): Promise<Opened> {
  try {
    const bytes = await readBytes(path);
    const onProgress = progress.of('Checking the file');
    return { recording: loadRecording(bytes, { recover, onProgress }), bytes: bytes.length };
  } catch (error) {
    const recoverable = (error as Refusal).code === 'cut' && (error as { value?: unknown }).value;
    throw refusal(path, error, recoverable ? ' Add --recover to use them.' : '');
  }
}

/** Runs the game's module. The simulation is the module itself, or its default export. */
export async function openSimulation(path: string): Promise<Simulation> {
  try {
    if ((await stat(path)).isDirectory()) throw new Error('this is a folder, not a module');
    const module = await import(pathToFileURL(path).href);
    const simulation = module.step ? module : (module.default ?? module);
    const missing = ['actions', 'create', 'step'].filter((name) => !simulation[name]);
    if (missing.length) throw new Error(`a game's module must export ${missing.join(', ')}`);
    checkSimulation(simulation);
    return simulation;
  } catch (error) {
    const typed = (error as Refusal | undefined)?.code === 'ERR_UNKNOWN_FILE_EXTENSION' && /\.[cm]?tsx?$/.test(path);
    const advice = typed ? '. Compile it first, or use a Node that runs TypeScript (22.18 or later).' : '';
    throw new Refusal('module', refusal(path, error, advice).message);
  }
}
