import type { OwnBytes } from '../file/chunk.js';

/**
 * Makes what hands a file's pieces to the game's `onChunk`, in order and one at a time: a promise that it returns holds
 * back the next piece. A piece at which it throws or rejects is kept, and offered again with the next call. A call
 * resolves when all that was offered is taken, or a piece has failed.
 */
export function createStream(
  onChunk: (bytes: OwnBytes) => unknown,
  report: (error: unknown) => void,
): (piece?: OwnBytes) => Promise<void> {
  const waiting: OwnBytes[] = [];
  /** `onChunk` or `onError` is running, or is awaited. A call from inside them only adds to the queue. */
  let busy = false;
  let idle = Promise.resolve();

  async function drain(): Promise<void> {
    busy = true;
    try {
      for (; waiting.length; waiting.shift()) {
        // A copy, because the game may transfer the bytes and then throw.
        const answer = onChunk(waiting[0].slice()) as PromiseLike<unknown> | undefined;
        // Any other answer is not awaited, so that a page that is closing still sends all that waits.
        if (typeof answer?.then === 'function') await answer;
      }
    } catch (error) {
      report(error);
    }
    busy = false;
  }

  return (piece) => {
    if (piece) waiting.push(piece);
    if (!busy) idle = drain();
    return idle;
  };
}
