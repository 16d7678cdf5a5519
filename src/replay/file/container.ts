import { concat, crc32, toWords, wordAt } from './bytes.js';
import { type Chunk, END, MARKS, type OwnBytes, TICKS } from './chunk.js';
import { checkLimit, LIMITS, type Limited, type Limits } from './limits.js';
import { MARK_BYTES } from './marks.js';
import { refuseFile } from './refusal.js';

const VERSION = 3;

/** As in PNG, the first byte and the line ends change if the file is handled as text, which reveals that damage. */
const SIGNATURE = [0x89, 0x54, 0x4b, 0x57, 0x0d, 0x0a, 0x1a, 0x0a];
const PREAMBLE = 12;

/** A chunk starts with its type and four words, and ends with a CRC. */
const HEAD = 17;
const CRC = 4;

/**
 * Writes a file's first chunks, or those that follow the piece `before`. A CRC also covers the four bytes before its
 * chunk, so chunks cannot be dropped, swapped or taken from another file.
 */
export function joinChunks(chunks: readonly Chunk[], before?: Uint8Array): OwnBytes {
  let link = before?.subarray(-CRC) ?? toWords([VERSION]);
  const parts: ArrayLike<number>[] = before ? [] : [SIGNATURE, link];
  for (const { type, ticks, size, packed, checksums } of chunks) {
    const own = [[type], toWords([ticks, size, packed.length, checksums.length / 4]), packed, checksums];
    link = toWords([crc32(concat([link, ...own]))]);
    parts.push(...own, link);
  }
  return concat(parts);
}

/** Adds up what a file's chunks declare. The recorder and the loader go by the same sums. */
export class Totals {
  ticks = 0;
  chunks = 0;
  marks = 0;
  bytes = PREAMBLE;
  unpackedBytes = 0;
  jsonBytes = 0;

  add({ type, ticks, size, packed, checksums }: Chunk): void {
    this.ticks += ticks;
    this.chunks++;
    this.bytes += HEAD + packed.length + checksums.length + CRC;
    this.unpackedBytes += size;
    if (type === MARKS) this.marks += size / MARK_BYTES;
    else if (type !== TICKS) this.jsonBytes += size;
  }

  /** The first limit of which more than `share` is used. */
  over(share: number, limits: Limits = LIMITS): (Limited & keyof Totals) | undefined {
    return (Object.keys(this) as (Limited & keyof Totals)[]).find((name) => this[name] > share * limits[name]);
  }
}

/** Refuses what does not begin as a recording of a known version would, and gives that version. */
export function checkBeginning(bytes: Uint8Array): number {
  if (!bytes.length) refuseFile('foreign', 'the file is empty');
  if (SIGNATURE.some((byte, at) => at < bytes.length && bytes[at] !== byte)) {
    const beginning = String.fromCharCode(...bytes.subarray(0, 16)).replaceAll('\0', '');
    if (beginning.includes('TKW')) refuseFile('altered', 'its signature has changed, as when a file is saved as text');
    const isArchive = ['PK', '\x1f\x8b'].some((magic) => beginning.startsWith(magic));
    if (isArchive) refuseFile('foreign', 'it looks like an archive, so unpack it first');
    refuseFile('foreign', 'it does not begin with the signature of one');
  }
  const version = bytes.length < PREAMBLE ? 1 : wordAt(bytes, SIGNATURE.length);
  if (version > VERSION)
    refuseFile('newer', `its format is version ${version}, and this release reads up to ${VERSION}`);
  if (!version) refuseFile('altered', 'there is no version 0');
  return version;
}

/** A damaged length and a cut file both run past the end, but only the first still has its closing chunk. */
const hasClosingChunk = (bytes: Uint8Array): boolean =>
  [0, 1].some((checksums) => {
    const at = bytes.length - HEAD - 4 * checksums - CRC;
    return [END, ...toWords([0, 0, 0, checksums])].every((byte, i) => bytes[at + i] === byte);
  });

/** Finds a file's whole chunks, and checks their CRCs and their declared sizes. It unpacks nothing. */
export function splitChunks(bytes: Uint8Array, limits: Limits): Chunk[] {
  const chunks: Chunk[] = [];
  const totals = new Totals();
  let at = PREAMBLE;
  while (chunks.at(-1)?.type !== END) {
    const type = bytes[at];
    const [ticks, size, packedLength, checksums] = [1, 5, 9, 13].map((offset) => wordAt(bytes, at + offset));
    const checksumsAt = at + HEAD + packedLength;
    const crcAt = checksumsAt + 4 * checksums;
    if (crcAt + CRC > bytes.length) {
      const overlongEnd = type === END && crcAt > at + HEAD + 4;
      if (overlongEnd || hasClosingChunk(bytes)) refuseFile('altered', `the chunk at byte ${at} has a wrong length`);
      return chunks;
    }
    if (crc32(bytes.subarray(at - CRC, crcAt)) !== wordAt(bytes, crcAt)) {
      refuseFile('altered', `the chunk at byte ${at} does not match its CRC`);
    }
    const packed = bytes.subarray(at + HEAD, checksumsAt);
    const chunk = { type, ticks, size, packed, checksums: bytes.subarray(checksumsAt, crcAt) };
    checkLimit('chunkBytes', size, limits);
    totals.add(chunk);
    const passed = totals.over(1, limits);
    if (passed) checkLimit(passed, totals[passed], limits);
    chunks.push(chunk);
    at = crcAt + CRC;
  }
  if (at < bytes.length) refuseFile('altered', `it ends at byte ${at}, and more bytes follow`);
  return chunks;
}
