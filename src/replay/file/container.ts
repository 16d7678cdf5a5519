import { readInt, writeInt } from '../../core/snapshot/bits.js';
import { sameSnapshot as sameBytes } from '../../core/snapshot/same.js';
import { type Chunk, END, MARKS, type OwnBytes, TICKS } from './chunk.js';
import { crc32 } from './crc.js';
import { checkLimit, LIMITS, type Limited, type Limits } from './limits.js';
import { MARK_BYTES } from './marks.js';
import { refuseFile } from './refusal.js';

const VERSION = 3;

/** As in PNG, the first byte and the line ends change if the file is handled as text, which reveals that damage. */
const SIGNATURE = [0x89, 0x54, 0x4b, 0x57, 0x0d, 0x0a, 0x1a, 0x0a];
const PREAMBLE = 12;

export const preamble = (): Uint8Array => Uint8Array.of(...SIGNATURE, VERSION, 0, 0, 0);

/** A chunk starts with its type and four `u32`s, and ends with a CRC. */
const HEAD = 17;
const CRC = 4;

const readCount = (bytes: Uint8Array, at: number): number => readInt(bytes, at, 4) >>> 0;
const lengthOf = (chunk: Chunk): number => HEAD + chunk.packed.length + chunk.checksums.length + CRC;

/**
 * Writes `chunks` after `before`, which ends with the preamble or with a chunk. A CRC also covers the four bytes
 * before its chunk, so chunks cannot be dropped, swapped or taken from another file.
 */
export function joinChunks(before: Uint8Array, chunks: readonly Chunk[]): OwnBytes {
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + lengthOf(chunk), before.length));
  bytes.set(before);
  let at = before.length;
  for (const chunk of chunks) {
    const { ticks, size, packed, checksums } = chunk;
    const crcAt = at + lengthOf(chunk) - CRC;
    bytes[at] = chunk.type;
    for (const [i, count] of [ticks, size, packed.length, checksums.length / 4].entries()) {
      writeInt(bytes, at + 1 + 4 * i, 4, count);
    }
    bytes.set(packed, at + HEAD);
    bytes.set(checksums, at + HEAD + packed.length);
    writeInt(bytes, crcAt, CRC, crc32(bytes.subarray(at - CRC, crcAt)));
    at = crcAt + CRC;
  }
  return bytes;
}

/** Adds up what a file's chunks declare. The recorder and the loader go by the same sums. */
export class Totals {
  readonly #sums = { ticks: 0, chunks: 0, marks: 0, bytes: PREAMBLE, unpackedBytes: 0, jsonBytes: 0 };

  add(chunk: Chunk): void {
    const sums = this.#sums;
    sums.ticks += chunk.ticks;
    sums.chunks++;
    sums.bytes += lengthOf(chunk);
    sums.unpackedBytes += chunk.size;
    if (chunk.type === MARKS) sums.marks += chunk.size / MARK_BYTES;
    else if (chunk.type !== TICKS) sums.jsonBytes += chunk.size;
  }

  check(limits: Limits): void {
    for (const name in this.#sums) checkLimit(name as Limited, this.#sums[name as 'ticks'], limits);
  }

  /** A limit that is nine tenths used. The last tenth is room for the chunks that end a file. */
  get nearLimit(): Limited | undefined {
    return (Object.keys(this.#sums) as Limited[]).find((name) => this.#sums[name as 'ticks'] > 0.9 * LIMITS[name]);
  }
}

/** Refuses what does not begin as a recording of a known version would, and gives that version. */
export function checkBeginning(bytes: Uint8Array): number {
  if (!bytes.length) refuseFile('foreign', 'the file is empty');
  if (SIGNATURE.some((byte, at) => at < bytes.length && bytes[at] !== byte)) {
    const beginning = String.fromCharCode(...bytes.subarray(0, 16)).replaceAll('\0', '');
    if (beginning.includes('TKW')) refuseFile('altered', 'its signature has changed, as when a file is saved as text');
    if (['PK', '\x1f\x8b'].some((magic) => beginning.startsWith(magic))) {
      refuseFile('foreign', 'it looks like an archive, so unpack it first');
    }
    refuseFile('foreign', 'it does not begin with the signature of one');
  }
  const version = bytes.length < PREAMBLE ? 1 : readCount(bytes, SIGNATURE.length);
  if (version > VERSION)
    refuseFile('newer', `its format is version ${version}, and this release reads up to ${VERSION}`);
  if (!version) refuseFile('altered', 'there is no version 0');
  return version;
}

/** A damaged length and a cut file both run past the end, but only the first still has its closing chunk. */
const hasClosingChunk = (bytes: Uint8Array): boolean =>
  [0, 1].some((checksums) => {
    const head = new Uint8Array(HEAD);
    head[0] = END;
    head[HEAD - 4] = checksums;
    const at = bytes.length - HEAD - 4 * checksums - CRC;
    return at >= 0 && sameBytes(bytes.subarray(at, at + HEAD), head);
  });

/** Finds a file's whole chunks, and checks their CRCs and their declared sizes. It unpacks nothing. */
export function splitChunks(bytes: Uint8Array, limits: Limits): Chunk[] {
  const chunks: Chunk[] = [];
  const totals = new Totals();
  let at = PREAMBLE;
  while (chunks.at(-1)?.type !== END) {
    const checksumsAt = at + HEAD + readCount(bytes, at + 9);
    const crcAt = checksumsAt + 4 * readCount(bytes, at + 13);
    if (crcAt + CRC > bytes.length) {
      const overlongEnd = bytes[at] === END && crcAt > at + HEAD + 4;
      if (overlongEnd || hasClosingChunk(bytes)) refuseFile('altered', `the chunk at byte ${at} has a wrong length`);
      return chunks;
    }
    if (crc32(bytes.subarray(at - CRC, crcAt)) !== readInt(bytes, crcAt, CRC)) {
      refuseFile('altered', `the chunk at byte ${at} does not match its CRC`);
    }
    const chunk = {
      type: bytes[at],
      ticks: readCount(bytes, at + 1),
      size: readCount(bytes, at + 5),
      packed: bytes.subarray(at + HEAD, checksumsAt),
      checksums: bytes.subarray(checksumsAt, crcAt),
    };
    checkLimit('chunkBytes', chunk.size, limits);
    totals.add(chunk);
    totals.check(limits);
    chunks.push(chunk);
    at = crcAt + CRC;
  }
  if (at < bytes.length) refuseFile('altered', `it ends at byte ${at}, and more bytes follow`);
  return chunks;
}
