interface StreamPiece {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** `onChunk` has it, and the promise that it returned has not settled. */
  underway: boolean;
}

/**
 * Hands a file's pieces to the game's `onChunk`, in order. One that it throws at, or whose promise rejects, is kept and
 * offered again.
 */
export class PieceStream {
  /** Those that have not been taken for good, oldest first. */
  readonly #pieces = new Set<StreamPiece>();
  readonly #onChunk: (bytes: Uint8Array<ArrayBuffer>) => unknown;
  readonly #report: (error: unknown) => void;
  #offering = false;
  /**
   * A game may close its file right after `stop()`, so promises are not waited for. Once one has rejected they are, or a
   * later piece could overtake the one that is offered again.
   */
  #oneAtATime = false;

  constructor(onChunk: (bytes: Uint8Array<ArrayBuffer>) => unknown, report: (error: unknown) => void) {
    this.#onChunk = onChunk;
    this.#report = report;
  }

  /** Offers all that waits, and then `bytes`. */
  offer(bytes?: Uint8Array<ArrayBuffer>): void {
    if (bytes) this.#pieces.add({ bytes, underway: false });
    // `onChunk` or `onError` has called the recorder. The loop below goes on when it returns.
    if (this.#offering) return;
    this.#offering = true;
    try {
      for (const piece of this.#pieces) {
        if (!piece.underway) this.#give(piece);
        if (piece.underway && this.#oneAtATime) break;
      }
    } catch (error) {
      this.#report(error);
    }
    this.#offering = false;
  }

  #give(piece: StreamPiece): void {
    // A copy, because the game may transfer the bytes and then throw.
    const answer = this.#onChunk(piece.bytes.slice()) as PromiseLike<unknown> | undefined;
    if (typeof answer?.then !== 'function') {
      this.#pieces.delete(piece);
      return;
    }
    piece.underway = true;
    answer.then(
      () => {
        this.#pieces.delete(piece);
        if (this.#oneAtATime) this.offer();
      },
      (error) => {
        piece.underway = false;
        this.#oneAtATime = true;
        // As after a throw, a `flush()` from `onError` must not try again without end.
        this.#offering = true;
        this.#report(error);
        this.#offering = false;
      },
    );
  }
}
