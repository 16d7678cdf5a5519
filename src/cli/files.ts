import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { TickwiseError } from '../core/check/error.js';
import { checkBeginning } from '../replay/file/container.js';
import { checkLimit } from '../replay/file/limits.js';
import { loadRecording, type Recording } from '../replay/file/recording.js';
import { print } from './output.js';
import type { Progress } from './progress.js';

/** Names the file, and puts the system's own words in place of `ENOENT` and the like. */
export function refusal(path: string, error: unknown, advice = ''): TickwiseError {
  const { code = 'invalid', errno, message = String(error) } = Object(error) as NodeJS.ErrnoException;
  const system = getSystemErrorMap().get(errno ?? 0)?.[1];
  const reason = code === 'EISDIR' ? 'this is a folder, not a file' : (system ?? message);
  return new TickwiseError(
    system ? 'unreadable' : code,
    `${path === '-' ? 'standard input' : path}: ${reason}${advice}`,
  );
}

/** `-` is standard input. It reads piece by piece, so that a video or an endless pipe is refused at its first bytes. */
export async function readBytes(path: string): Promise<Buffer> {
  try {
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
  } catch (error) {
    throw refusal(path, error);
  }
}

export function openRecording(path: string, bytes: Uint8Array, recover: boolean, progress: Progress): Recording {
  try {
    const recording = loadRecording(bytes, { recover, onProgress: progress.of('Checking the file') });
    const { complete, length } = recording;
    progress.clear();
    if (!complete) print(process.stderr, [`tickwise: ${path} is cut short. Using its first ${length} ticks.`]);
    return recording;
  } catch (error) {
    const { code, value } = error as TickwiseError;
    throw refusal(path, error, code === 'cut' && value ? ' Add --recover to use them.' : '');
  }
}
