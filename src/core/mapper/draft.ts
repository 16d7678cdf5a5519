import { PRESENT } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';

/** Takes a snapshot that, beyond its first byte, differs from the last only from `from` up to `to`. */
export type Publish = (bytes: Uint8Array, from: number, to: number) => void;

/** The next snapshot. It keeps track of the bytes that were touched, so that a tick costs by what changed. */
export class Draft {
  readonly bytes: Uint8Array;
  #from: number;
  #to = 0;

  constructor(length: number) {
    this.bytes = new Uint8Array(length);
    this.bytes[0] = PRESENT;
    this.#from = length;
  }

  get touched(): boolean {
    return this.#to > 0;
  }

  edit(slot: Slot): Uint8Array {
    this.#from = Math.min(this.#from, slot.nibble >> 1);
    this.#to = Math.max(this.#to, slot.at + slot.size);
    return this.bytes;
  }

  finish(publish: Publish): void {
    const from = this.#from;
    const to = this.#to;
    this.#from = this.bytes.length;
    this.#to = 0;
    publish(this.bytes, from, to);
  }
}
