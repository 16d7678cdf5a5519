import { concat, toWords } from './bytes.js';

const BLOCK = 65_535;

/** A Deflate stream that does not compress (RFC 1951, 3.2.4), for a writer that has no dependency. */
export function storedBlocks(body: Uint8Array): Uint8Array {
  const parts: ArrayLike<number>[] = [];
  for (let at = 0; at < body.length; at += BLOCK) {
    const block = body.subarray(at, at + BLOCK);
    // A block begins with whether it is the last, its length, and that length's complement.
    parts.push([+(at + BLOCK >= body.length)], toWords([block.length | (~block.length << 16)]), block);
  }
  return concat(parts);
}
