// Packs a world into bytes for a peer that joins. It keeps what `structuredClone` keeps, which a rollback relies on: two
// references to one object stay one object. JSON would make them two, and the peers' worlds would drift apart.

import { TickwiseError } from '../../core/check/error.js';
import type { OwnBytes } from '../../replay/file/chunk.js';

/** In bytes. It leaves room for a megabyte of numbers, each with a byte that says its type. */
export const LARGEST_WORLD = 1_200_000;

const CONSTANTS = [undefined, null, false, true];
const [WHOLE, NEGATIVE, FLOAT, BIG, TEXT, SEEN, LIST, OBJECT, SPARSE, MAP, SET, DATE, BUFFER, VIEW] = [
  4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
];
/** Plus its length: a number as text, where that is shorter than its eight bytes. */
const DECIMAL = 24;
/** Plus its value: a whole number that fits the rest of the byte. */
const SMALL = 32;

const VIEWS = [
  ...[DataView, Float32Array, Float64Array, BigInt64Array, BigUint64Array],
  ...[Int8Array, Int16Array, Int32Array, Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array],
] as readonly { new (buffer: ArrayBuffer, offset: number, length: number): ArrayBufferView; name: string }[];

const typeOf = (value: object): string => Object.prototype.toString.call(value).slice(8, -1);

function refuseWorld(reason: string): never {
  const advice = 'Give the simulation a save() that leaves out what restore() can make again.';
  throw new TickwiseError('invalid', `A peer that joins must be sent the world, and ${reason}. ${advice}`);
}

class Packer {
  #bytes = new Uint8Array(1024);
  #length = 0;
  /** Every object and text so far, by its place in the order of writing. */
  readonly #seen = new Map<unknown, number>();
  readonly #float = new DataView(new ArrayBuffer(8));

  get packed(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  value(value: unknown): void {
    if (typeof value === 'number') this.#number(value);
    else if (CONSTANTS.includes(value as never)) this.#count(CONSTANTS.indexOf(value as never));
    else if (typeof value === 'bigint') this.#block(BIG, new TextEncoder().encode(`${value}`));
    else if (this.#seen.has(value)) this.#tagged(SEEN, this.#seen.get(value) as number);
    else {
      this.#seen.set(value, this.#seen.size);
      // JSON escapes half of a surrogate pair, which UTF-8 would lose.
      if (typeof value === 'string') this.#block(TEXT, new TextEncoder().encode(JSON.stringify(value).slice(1, -1)));
      else this.#object(value as object);
    }
  }

  #number(value: number): void {
    const size = Math.abs(value);
    if (Number.isInteger(value) && size < 2 ** 35 && !Object.is(value, -0)) {
      if (value >= 0 && value < 256 - SMALL) this.#byte(SMALL + value);
      else this.#tagged(value < 0 ? NEGATIVE : WHOLE, size);
      return;
    }
    const text = value ? `${value}` : Object.is(value, -0) ? '-0' : 'NaN';
    if (text.length < 8) {
      this.#byte(DECIMAL + text.length);
      for (let i = 0; i < text.length; i++) this.#byte(text.charCodeAt(i));
      return;
    }
    this.#byte(FLOAT);
    this.#float.setFloat64(0, value, true);
    for (let i = 0; i < 8; i++) this.#byte(this.#float.getUint8(i));
  }

  #object(value: object): void {
    const type = typeOf(value);
    const view = VIEWS.findIndex(({ name }) => name === type);
    if (view >= 0) {
      const { buffer, byteOffset, byteLength, length = byteLength } = value as Uint8Array;
      this.#items(VIEW, [view, buffer, byteOffset, length]);
    } else if (type === 'ArrayBuffer') this.#block(BUFFER, new Uint8Array(value as ArrayBuffer));
    else if (type === 'Map') this.#items(MAP, [...(value as Map<unknown, unknown>)].flat());
    else if (type === 'Set') this.#items(SET, [...(value as Set<unknown>)]);
    else if (type === 'Date') this.#items(DATE, [+value]);
    else if (type === 'Object') this.#items(OBJECT, Object.entries(value).flat());
    else if (!Array.isArray(value)) refuseWorld(`it holds a ${type}`);
    else if (value.length > LARGEST_WORLD) this.#reserve(value.length);
    else if (Object.keys(value).length === value.length) this.#items(LIST, value);
    else this.#items(SPARSE, [...Object.entries(value).flat(), 'length', value.length]);
  }

  #items(tag: number, items: readonly unknown[]): void {
    this.#tagged(tag, items.length);
    for (const item of items) this.value(item);
  }

  #block(tag: number, bytes: Uint8Array): void {
    this.#tagged(tag, bytes.length);
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
  }

  #tagged(tag: number, count: number): void {
    this.#byte(tag);
    this.#count(count);
  }

  #count(count: number): void {
    let rest = count;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.#byte(rest | 128);
    this.#byte(rest);
  }

  #byte(byte: number): void {
    this.#reserve(1);
    this.#bytes[this.#length++] = byte;
  }

  #reserve(more: number): void {
    const needed = this.#length + more;
    if (needed <= this.#bytes.length) return;
    if (needed > LARGEST_WORLD) refuseWorld(`it is over the limit of ${LARGEST_WORLD} bytes`);
    const grown = new Uint8Array(Math.min(LARGEST_WORLD, 2 * needed));
    grown.set(this.#bytes);
    this.#bytes = grown;
  }
}

class Unpacker {
  readonly #bytes: Uint8Array;
  #at = 0;
  readonly #seen: unknown[] = [];

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  value(): unknown {
    const tag = this.#byte();
    if (tag < WHOLE) return CONSTANTS[tag];
    if (tag >= SMALL) return tag - SMALL;
    if (tag >= DECIMAL) return Number(String.fromCharCode(...this.#take(tag - DECIMAL)));
    if (tag === FLOAT) return new DataView(this.#take(8).buffer).getFloat64(0, true);
    const count = this.#count();
    if (tag === WHOLE || tag === NEGATIVE) return tag === WHOLE ? count : -count;
    if (tag === BIG) return BigInt(new TextDecoder().decode(this.#take(count)));
    if (tag === SEEN) return this.#seen[count];

    const place = this.#seen.length++;
    const keep = <Made>(made: Made): Made => {
      this.#seen[place] = made;
      return made;
    };
    if (tag === TEXT)
      return keep(JSON.parse(`"${new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.#take(count))}"`));
    if (tag === BUFFER) return keep(this.#take(count).buffer);
    if (tag === DATE) return keep(new Date(this.value() as number));
    if (tag === VIEW) {
      const [view, buffer, offset, length] = [this.value(), this.value(), this.value(), this.value()] as number[];
      // A number in the buffer's place would be taken for a length to allocate.
      if (typeOf(Object(buffer)) !== 'ArrayBuffer') throw new RangeError('A view has no buffer.');
      return keep(new VIEWS[view](buffer as never, offset, length));
    }
    // A container is known before its items are read, since they may refer to it.
    const made = keep(tag === MAP ? new Map() : tag === SET ? new Set() : tag === OBJECT ? {} : []);
    for (let read = 0; read < count; read += tag === LIST || tag === SET ? 1 : 2) this.#fill(made, tag);
    return made;
  }

  #fill(made: object, tag: number): void {
    const first = this.value();
    if (tag === LIST) (made as unknown[]).push(first);
    else if (made instanceof Set) made.add(first);
    else if (made instanceof Map) made.set(first, this.value());
    else if (typeof first !== 'string') throw new RangeError('A key is not text.');
    else if (first !== '__proto__') (made as Record<string, unknown>)[first] = this.value();
    else
      Object.defineProperty(made, first, { value: this.value(), writable: true, enumerable: true, configurable: true });
  }

  #count(): number {
    for (let count = 0, scale = 1; ; scale *= 128) {
      const byte = this.#byte();
      count += (byte & 127) * scale;
      if (byte < 128) return count;
    }
  }

  #byte(): number {
    if (this.#at >= this.#bytes.length) throw new RangeError('The world is cut short.');
    return this.#bytes[this.#at++];
  }

  #take(length: number): OwnBytes {
    this.#at += length;
    if (!(this.#at <= this.#bytes.length)) throw new RangeError('The world is cut short.');
    return this.#bytes.slice(this.#at - length, this.#at);
  }
}

export function pack(value: unknown): Uint8Array {
  const packer = new Packer();
  packer.value(value);
  return packer.packed;
}

/** It throws if the bytes are not from `pack`. */
export const unpack = (bytes: Uint8Array): unknown => new Unpacker(bytes).value();
