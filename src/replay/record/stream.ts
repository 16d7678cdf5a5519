/** Hands a file's pieces to the game's `onChunk`, in order. One that it throws at is kept, and offered again. */
export class PieceStream {
  readonly #waiting: Uint8Array<ArrayBuffer>[] = [];
  readonly #onChunk: (bytes: Uint8Array<ArrayBuffer>) => void;
  readonly #report: (error: unknown) => void;
  #offering = false;

  constructor(onChunk: (bytes: Uint8Array<ArrayBuffer>) => void, report: (error: unknown) => void) {
    this.#onChunk = onChunk;
    this.#report = report;
  }

  /** Offers all that waits, and then `piece`. */
  offer(piece: Uint8Array<ArrayBuffer> | undefined): void {
    if (piece) this.#waiting.push(piece);
    // `onChunk` or `onError` has called the recorder. The loop below goes on when it returns.
    if (this.#offering) return;
    this.#offering = true;
    try {
      // A copy, because the game may transfer the bytes and then throw.
      for (; this.#waiting.length; this.#waiting.shift()) this.#onChunk(this.#waiting[0].slice());
    } catch (error) {
      this.#report(error);
    }
    this.#offering = false;
  }
}
