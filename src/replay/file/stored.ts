import { writeInt } from '../../core/snapshot/bits.js';

const BLOCK = 65_535;
/** Whether the block is the last, its length, and that length's complement. */
const HEAD = 5;

/** A Deflate stream that does not compress (RFC 1951, 3.2.4), for a writer that has no dependency. */
export function storedBlocks(body: Uint8Array): Uint8Array {
  const count = Math.ceil(body.length / BLOCK);
  const stream = new Uint8Array(body.length + count * HEAD);
  for (let i = 0; i < count; i++) {
    const block = body.subarray(i * BLOCK, (i + 1) * BLOCK);
    const at = i * (BLOCK + HEAD);
    stream[at] = +(i === count - 1);
    writeInt(stream, at + 1, 2, block.length);
    writeInt(stream, at + 3, 2, ~block.length);
    stream.set(block, at + HEAD);
  }
  return stream;
}
