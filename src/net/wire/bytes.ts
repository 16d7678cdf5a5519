import type { OwnBytes } from '../../replay/file/chunk.js';

/** Writes into a buffer of a fixed size. What does not fit is counted in `length` and not kept. */
export class ByteWriter {
  /** Set it back to take back what was written since. */
  length = 0;
  readonly buffer: OwnBytes;

  constructor(size: number) {
    this.buffer = new Uint8Array(size);
  }

  byte(value: number): void {
    this.buffer[this.length++] = value;
  }

  bytes(bytes: Uint8Array): void {
    if (this.length + bytes.length <= this.buffer.length) this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  word(value: number): void {
    for (let shift = 0; shift < 32; shift += 8) this.byte(value >> shift);
  }

  /** LEB128. */
  number(value: number): void {
    let rest = value;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.byte(rest | 128);
    this.byte(rest);
  }

  /** Zigzag encoding, which keeps small negative numbers short: 0, -1, 1, -2… */
  signed(value: number): void {
    this.number(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /** Its length, and then its UTF-16 code units. UTF-8 would lose half of a surrogate pair. */
  text(text: string): void {
    this.number(text.length);
    for (let i = 0; i < text.length; i++) this.number(text.charCodeAt(i));
  }
}

/** Reads untrusted bytes. Past the end it gives zeros and sets `broken`, so a caller checks once, at the end. */
export class ByteReader {
  broken = false;

  readonly #bytes: Uint8Array;
  readonly #end: number;
  #at = 0;

  constructor(bytes: Uint8Array, end = bytes.length) {
    this.#bytes = bytes;
    this.#end = end;
  }

  get done(): boolean {
    return this.broken || this.#at >= this.#end;
  }

  byte(): number {
    if (this.#at < this.#end) return this.#bytes[this.#at++];
    this.broken = true;
    return 0;
  }

  /** A copy of the next bytes, or of all that are left. */
  bytes(length = this.#end - this.#at): OwnBytes {
    const from = this.#at;
    this.#at += length;
    this.broken ||= this.#at > this.#end;
    return new Uint8Array(this.#bytes.subarray(from, this.#at));
  }

  word(): number {
    return this.byte() | (this.byte() << 8) | (this.byte() << 16) | (this.byte() << 24);
  }

  number(): number {
    for (let value = 0, scale = 1; scale < 2 ** 35; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    this.broken = true;
    return 0;
  }

  signed(): number {
    const value = this.number();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  text(): string {
    let text = '';
    for (let left = this.number(); left > 0 && !this.broken; left--) text += String.fromCharCode(this.number());
    return text;
  }
}
