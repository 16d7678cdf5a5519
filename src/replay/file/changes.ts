// A row is one tick's snapshots, player after player. A chunk stores only the bytes in which a row differs from the
// one before it, as their XOR, so a press is the same byte whichever way its bits flip.

/** Collects the changes of one chunk, which its owner closes before a row once it has `full` bytes. */
export class ChangeWriter {
  ticks = 0;
  size = 0;

  readonly #last: Uint8Array;
  readonly #bytes: Uint8Array;
  /** Ticks with no change since the last one that had any. */
  #quiet = 0;

  constructor(rowLength: number, full: number) {
    this.#last = new Uint8Array(rowLength);
    // A row takes at most one number, and two bytes for each of its own.
    this.#bytes = new Uint8Array(full + 4 + 2 * rowLength);
  }

  get body(): Uint8Array {
    return this.#bytes.subarray(0, this.size);
  }

  add(row: Uint8Array): void {
    const last = this.#last;
    let previous = -1;
    let entryAt = 0;
    for (let at = 0; at < row.length; at++) {
      if (row[at] === last[at]) continue;
      // The lowest bit of an entry says that another follows.
      if (previous < 0) this.#number(this.#quiet);
      else this.#bytes[entryAt] |= 1;
      entryAt = this.size;
      this.#number((at - previous - 1) * 2);
      this.#bytes[this.size++] = row[at] ^ last[at];
      last[at] = row[at];
      previous = at;
    }
    this.#quiet = previous < 0 ? this.#quiet + 1 : 0;
    this.ticks++;
  }

  clear(): void {
    this.#last.fill(0);
    this.ticks = this.size = this.#quiet = 0;
  }

  #number(value: number): void {
    let rest = value;
    for (; rest > 127; rest >>= 7) this.#bytes[this.size++] = rest | 128;
    this.#bytes[this.size++] = rest;
  }
}

/** What `due` is once the body is used up. */
const NEVER = -1;

/** Turns a chunk's changes back into rows. `at` and `due` are its whole place in the body. */
export class ChangeReader {
  body: Uint8Array = new Uint8Array();
  at = 0;
  /** The tick of the chunk, from 0, that has the next change. */
  due = NEVER;

  readonly row: Uint8Array;

  constructor(rowLength: number) {
    this.row = new Uint8Array(rowLength);
  }

  start(body: Uint8Array): void {
    this.body = body;
    this.row.fill(0);
    this.at = 0;
    this.due = body.length ? this.#number() : NEVER;
  }

  /** Makes the changes of the tick that is `due`. */
  change(): void {
    const { row, body } = this;
    for (let at = -1, more = 1; more; ) {
      const entry = this.#number();
      more = entry & 1;
      at += 1 + (entry >> 1);
      const flips = body[this.at++];
      if (at >= row.length || !flips) throw new Error('a change is empty or lies outside the snapshots');
      row[at] ^= flips;
    }
    this.due = this.at < body.length ? this.due + 1 + this.#number() : NEVER;
  }

  /** Goes through a whole body, and throws unless it is sound and fits in `ticks`. `onRow` gets each row that is new. */
  check(body: Uint8Array, ticks: number, onRow?: (row: Uint8Array) => void): void {
    this.start(body);
    if (this.due) onRow?.(this.row);
    while (this.due !== NEVER) {
      if (this.due >= ticks) throw new Error('a change lies after its last tick');
      this.change();
      onRow?.(this.row);
    }
  }

  #number(): number {
    for (let value = 0, shift = 0; shift < 28 && this.at < this.body.length; shift += 7) {
      const byte = this.body[this.at++];
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
    throw new Error('a number has no end');
  }
}
