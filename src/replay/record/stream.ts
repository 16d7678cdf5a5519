import type { OwnBytes } from '../file/chunk.js';

/**
 * Hands a file's pieces to the game's `onChunk`, in order and one at a time: a promise that it returns holds back the
 * next piece. A piece at which it throws or rejects is kept, and offered again with the next call.
 */
export class PieceStream {
  /** Resolves when all that was offered is taken, or a piece has failed. */
  idle = Promise.resolve();

  /** Those that `onChunk` has not taken, oldest first. */
  readonly #pieces: OwnBytes[] = [];
  readonly #onChunk: (bytes: OwnBytes) => unknown;
  readonly #report: (error: unknown) => void;
  /** `onChunk` or `onError` is running, or is awaited. A call from inside them only adds to the queue. */
  #busy = false;

  constructor(onChunk: (bytes: OwnBytes) => unknown, report: (error: unknown) => void) {
    this.#onChunk = onChunk;
    this.#report = report;
  }

  /** Offers all that waits, and then `bytes`. */
  offer(bytes?: OwnBytes): Promise<void> {
    if (bytes) this.#pieces.push(bytes);
    if (!this.#busy) this.idle = this.#drain();
    return this.idle;
  }

  async #drain(): Promise<void> {
    this.#busy = true;
    try {
      while (this.#pieces.length) {
        // A copy, because the game may transfer the bytes and then throw.
        const answer = this.#onChunk(this.#pieces[0].slice()) as PromiseLike<unknown> | undefined;
        // Any other answer is not awaited, so that a page that is closing still sends all that waits.
        if (typeof answer?.then === 'function') await answer;
        this.#pieces.shift();
      }
    } catch (error) {
      this.#report(error);
    }
    this.#busy = false;
  }
}
