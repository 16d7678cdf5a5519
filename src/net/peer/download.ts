/** How many bytes of the world go in one packet. */
export const PIECE = 1150;
/** How many such packets are sent in a tick of this many milliseconds: eight at 60 Hz. */
export const piecesPerTick = (tickLength: number): number => Math.ceil((8 * tickLength) / 17);

/** The most pieces that are under way at once, and the least that it slows down to. */
const WIDEST = 64;
const NARROWEST = 4;
/** In milliseconds. A round trip this far over the best one means that pieces queue up on the host's line. */
const QUEUEING = 50;

/** A world that arrives in pieces. The guest asks for each, and again if it does not come. */
export class Download {
  /** Its length is known from the first piece. */
  bytes: Uint8Array | undefined;

  #missing = new Set([0]);
  /** When each missing piece was asked for. */
  readonly #asked = new Map<number, number>();
  #window = 2 * NARROWEST;
  #bestTrip = Infinity;

  get done(): boolean {
    return !this.#missing.size;
  }

  /** Gives false for a piece that does not fit the others. */
  add(length: number, piece: number, bytes: Uint8Array): boolean {
    const fits = bytes.length === Math.min(PIECE, length - piece * PIECE) && length === (this.bytes?.length ?? length);
    if (!fits) return false;
    if (!this.bytes) this.#missing = new Set(Array(Math.ceil(length / PIECE)).keys());
    this.bytes ??= new Uint8Array(length);
    this.bytes.set(bytes, piece * PIECE);
    this.#asked.delete(piece);
    if (this.#missing.delete(piece)) this.#window = Math.min(WIDEST, this.#window + 12 / this.#window);
    return true;
  }

  /** The pieces to ask for now. It asks for fewer when the line fills up, since the players' packets share that line. */
  ask(now: number, roundTrip: number, tickLength: number): number[] {
    // If slowing down has not helped, the delay is the line's own.
    if (roundTrip && (roundTrip < this.#bestTrip || this.#window === NARROWEST)) this.#bestTrip = roundTrip;
    if (roundTrip > this.#bestTrip + QUEUEING)
      this.#window = Math.max(NARROWEST, this.#window * (1 - tickLength / 500));
    for (const [piece, time] of this.#asked) if (now - time > 1.25 * roundTrip + 60) this.#asked.delete(piece);

    const pieces: number[] = [];
    for (const piece of this.#missing) {
      if (this.#asked.size >= this.#window || pieces.length >= piecesPerTick(tickLength)) break;
      if (this.#asked.has(piece)) continue;
      this.#asked.set(piece, now);
      pieces.push(piece);
    }
    return pieces;
  }
}
