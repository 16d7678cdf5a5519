import { deflateSync, gzipSync, Inflate, inflateSync, strFromU8, strToU8 } from 'fflate';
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
/** Twice Deflate's largest block of plain bytes. A stream that gives nothing for so long is padding, and slow to read. */
const LONGEST_SILENCE = 131_072;

/** fflate gives out its CRC-32 only as the last word but one of a gzip stream. */
export const crc32 = (bytes: Uint8Array): number => readInt(gzipSync(bytes, { level: 0 }).subarray(-8), 0, 4);

export function pack(type: number, body: Uint8Array, ticks = 0, checksums = NOTHING): Chunk {
  checkLimit('bytes in one chunk', body.length);
  return { type, ticks, size: body.length, packed: body.length ? deflateSync(body) : NOTHING, checksums };
}

/** Fills `body`, and gives up as soon as it is full. Returns the part that was filled. */
function inflateInSlices(packed: Uint8Array, body: Uint8Array): Uint8Array {
  let filled = 0;
  let silence = 0;
  const inflate = new Inflate((piece) => {
    body.set(piece.subarray(0, body.length - filled), filled);
    filled += piece.length;
    silence = piece.length ? 0 : silence + SLICE;
    if (silence > LONGEST_SILENCE) throw new Error('its packed bytes are padded');
  });
  for (let at = 0; at < packed.length && filled < body.length; at += SLICE) {
    inflate.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
  return body.subarray(0, filled);
}

export function unpack({ size, packed }: Chunk): Uint8Array {
  // The spare byte shows a body that is too long. Most chunks are one slice, and a stream is slow to set up.
  const out = new Uint8Array(size + 1);
  const body = packed.length > SLICE ? inflateInSlices(packed, out) : inflateSync(packed, { out });
  if (body.length === size) return body;
  throw new Error(`it unpacks to ${body.length > size ? 'more' : 'less'} than the ${size} bytes that it declares`);
}

export const packJson = (type: number, value: unknown): Chunk => pack(type, strToU8(JSON.stringify(value)));

export const unpackJson = (chunk: Chunk): unknown => JSON.parse(strFromU8(unpack(chunk)));
