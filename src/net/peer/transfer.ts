// Packs a world into bytes for a peer that joins. It keeps what `structuredClone` keeps, which a rollback relies on: two
// references to one object stay one object. JSON would make them two, and the peers' worlds would drift apart.

import { TickwiseError } from '../../core/check/error.js';
import { ByteReader, ByteWriter } from '../wire/bytes.js';

/** In bytes. It leaves room for a megabyte of numbers, each with a byte that says its type. */
export const LARGEST_WORLD = 1_200_000;

// The first byte of a value is its place among the constants, or one of the tags after them.
const CONSTANTS: readonly unknown[] = [undefined, null, false, true];
const [WHOLE, DECIMAL, FLOAT, BIG, SEEN, TEXT, BUFFER, DATE, VIEW, LIST, SET, MAP, OBJECT, SPARSE] = [
  4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
];
/** Plus its value: a whole number that fits the rest of the byte. */
const SMALL = 32;

const VIEWS = [
  ...[DataView, Float32Array, Float64Array, BigInt64Array, BigUint64Array],
  ...[Int8Array, Int16Array, Int32Array, Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array],
] as readonly { new (buffer: ArrayBuffer, offset: number, length: number): ArrayBufferView; name: string }[];

function refuseWorld(reason: string): never {
  const advice = 'Give the simulation a save() that leaves out what restore() can make again.';
  throw new TickwiseError('invalid', `A peer that joins must be sent the world, and ${reason}. ${advice}`);
}

/** An object's tag, and the values that it is made again from. */
function takeApart(value: object, type: string): [tag: number, items: readonly unknown[]] {
  const view = VIEWS.findIndex(({ name }) => name === type);
  const { buffer, byteOffset, byteLength, length = byteLength } = value as Uint8Array;
  if (view >= 0) return [VIEW, [view, buffer, byteOffset, length]];
  if (type === 'Date') return [DATE, [+value]];
  if (type === 'Set') return [SET, [...(value as Set<unknown>)]];
  if (type === 'Map') return [MAP, [...(value as Map<unknown, unknown>)].flat()];
  if (type === 'Object') return [OBJECT, Object.entries(value).flat()];
  if (!Array.isArray(value)) refuseWorld(`it holds a ${type}`);
  // Listing the keys of a list that is sure to be refused would take long.
  if (length > LARGEST_WORLD || Object.keys(value).length === length) return [LIST, value];
  return [SPARSE, [...Object.entries(value).flat(), 'length', length]];
}

class Packer extends ByteWriter {
  /** Every object and text so far, by its place in the order of writing. */
  readonly #seen = new Map<unknown, number>();
  readonly #float = new DataView(new ArrayBuffer(8));

  value(value: unknown): void {
    if (CONSTANTS.includes(value)) this.byte(CONSTANTS.indexOf(value));
    else if (typeof value === 'number') this.#number(value);
    else if (typeof value === 'bigint') this.#tag(BIG).text(`${value}`);
    else if (this.#seen.has(value)) this.#tag(SEEN).number(this.#seen.get(value) as number);
    else {
      this.#seen.set(value, this.#seen.size);
      if (typeof value === 'string') this.#tag(TEXT).text(value);
      else this.#object(value as object);
    }
    if (this.length > LARGEST_WORLD) refuseWorld(`it is over the limit of ${LARGEST_WORLD} bytes`);
  }

  #tag(tag: number): this {
    this.byte(tag);
    return this;
  }

  #number(value: number): void {
    const isWhole = Object.is(value, value | 0);
    if (isWhole && value >= 0 && value < 256 - SMALL) this.byte(SMALL + value);
    else if (isWhole) this.#tag(WHOLE).signed(value);
    else if (value && `${value}`.length < 7) this.#tag(DECIMAL).text(`${value}`);
    else {
      this.#float.setFloat64(0, value, true);
      this.#tag(FLOAT).bytes(new Uint8Array(this.#float.buffer));
    }
  }

  #object(value: object): void {
    const type = Object.prototype.toString.call(value).slice(8, -1);
    if (type === 'ArrayBuffer') {
      this.#tag(BUFFER).number((value as ArrayBuffer).byteLength);
      this.bytes(new Uint8Array(value as ArrayBuffer));
      return;
    }
    const [tag, items] = takeApart(value, type);
    this.#tag(tag).number(items.length);
    for (const item of items) this.value(item);
  }
}

class Unpacker extends ByteReader {
  readonly #seen: unknown[] = [];

  value(): unknown {
    if (this.done) throw new RangeError('The world is cut short.');
    const tag = this.byte();
    if (tag < WHOLE) return CONSTANTS[tag];
    if (tag >= SMALL) return tag - SMALL;
    if (tag === WHOLE) return this.signed();
    if (tag === DECIMAL) return Number(this.text());
    if (tag === FLOAT) return new DataView(this.bytes(8).buffer).getFloat64(0, true);
    if (tag === BIG) return BigInt(this.text());
    if (tag === SEEN) return this.#seen[this.number()];
    if (tag >= LIST) return this.#container(tag);
    const place = this.#seen.length++;
    this.#seen[place] = this.#leaf(tag);
    return this.#seen[place];
  }

  #leaf(tag: number): unknown {
    if (tag === TEXT) return this.text();
    const count = this.number();
    if (tag === BUFFER) return this.bytes(count).buffer;
    if (tag === DATE) return new Date(this.value() as number);
    const [view, buffer, offset, length] = [this.value(), this.value(), this.value(), this.value()];
    // A number in the buffer's place would be taken for a length to allocate.
    if (!(buffer instanceof ArrayBuffer)) throw new RangeError('A view has no buffer.');
    return new VIEWS[view as number](buffer, offset as number, length as number);
  }

  #container(tag: number): object {
    const made = tag === MAP ? new Map() : tag === SET ? new Set() : tag === OBJECT ? {} : [];
    // It is known before its items are read, since they may refer to it.
    this.#seen.push(made);
    for (let left = this.number(); left > 0; left -= tag < MAP ? 1 : 2) {
      const first = this.value();
      if (tag === LIST) (made as unknown[]).push(first);
      else if (made instanceof Set) made.add(first);
      else if (made instanceof Map) made.set(first, this.value());
      else if (typeof first !== 'string') throw new RangeError('A key is not text.');
      else if (first !== '__proto__') (made as Record<string, unknown>)[first] = this.value();
      else Object.defineProperties(made, Object.getOwnPropertyDescriptors({ [first]: this.value() }));
    }
    return made;
  }
}

export function pack(value: unknown): Uint8Array {
  const packer = new Packer(LARGEST_WORLD);
  packer.value(value);
  return packer.buffer.slice(0, packer.length);
}

/** It throws if the bytes are not from `pack`. */
export const unpack = (bytes: Uint8Array): unknown => new Unpacker(bytes).value();
