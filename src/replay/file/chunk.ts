import { checkJsonSize, checkLimit, LIMITS } from './limits.js';

// A chunk's type is the letter H, S, T, M or E.
export const HEADER = 0x48;
export const SETTINGS = 0x53;
export const TICKS = 0x54;
export const MARKS = 0x4d;
export const END = 0x45;

/** `Uint8Array<ArrayBuffer>`, which `Blob` and `fetch` take, spelt so that TypeScript before 5.7 reads it too. */
export type OwnBytes = ReturnType<typeof Uint8Array.of>;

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

/** Makes a raw Deflate stream. */
export type Deflate = (body: Uint8Array) => Uint8Array;

export function pack(
  deflate: Deflate,
  type: number,
  body: Uint8Array,
  ticks = 0,
  checksums: Uint8Array = NOTHING,
): Chunk {
  checkLimit('chunkBytes', body.length);
  return { type, ticks, size: body.length, packed: body.length ? deflate(body) : NOTHING, checksums };
}

export function packJson(deflate: Deflate, type: number, value: unknown): Chunk {
  const body = new TextEncoder().encode(JSON.stringify(value));
  // Each thing that is counted takes a byte or more, so a short text need not be gone through.
  if (body.length > LIMITS.objects) checkJsonSize(body);
  return pack(deflate, type, body);
}
