import { deflateSync, gzipSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { readInt } from '../../core/snapshot/bits.js';
import { checkLimit } from './limits.js';

// A chunk's type is the letter H, S, T or E.
export const HEADER = 0x48;
export const SETTINGS = 0x53;
export const TICKS = 0x54;
export const END = 0x45;

export interface Chunk {
  readonly type: number;
  readonly ticks: number;
  /** The length of the body when it is unpacked. */
  readonly size: number;
  readonly packed: Uint8Array;
  /** The game's checksums, four bytes each. They would not compress. */
  readonly checksums: Uint8Array;
}

export const NOTHING: Uint8Array = new Uint8Array();

/** Deflate grows at most about 1000 times, so this bounds how far a bomb gets before it is noticed. */
const SLICE = 2048;

/** fflate gives out its CRC-32 only as the last word but one of a gzip stream. */
export const crc32 = (bytes: Uint8Array): number => readInt(gzipSync(bytes, { level: 0 }).subarray(-8), 0, 4);

export function pack(type: number, body: Uint8Array, ticks = 0, checksums = NOTHING): Chunk {
  checkLimit('bytes in one chunk', body.length);
  return { type, ticks, size: body.length, packed: body.length ? deflateSync(body) : NOTHING, checksums };
}

export function unpack({ size, packed }: Chunk): Uint8Array {
  const body = new Uint8Array(size);
  let filled = 0;
  const inflate = new Inflate((piece) => {
    if (filled + piece.length > size) throw new Error(`it unpacks to more than the ${size} bytes that it declares`);
    body.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += SLICE) {
    inflate.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
  if (filled < size) throw new Error(`it unpacks to less than the ${size} bytes that it declares`);
  return body;
}

export const packJson = (type: number, value: unknown): Chunk => pack(type, strToU8(JSON.stringify(value)));

export const unpackJson = (chunk: Chunk): unknown => JSON.parse(strFromU8(unpack(chunk)));
