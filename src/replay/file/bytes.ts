import { readInt, writeInt } from '../../core/snapshot/bits.js';
import type { OwnBytes } from './chunk.js';

/** Each number as a word: four bytes, the lowest first. */
export function toWords(numbers: readonly number[]): Uint8Array {
  const bytes = new Uint8Array(numbers.length * 4);
  for (const [i, number] of numbers.entries()) writeInt(bytes, i * 4, 4, number);
  return bytes;
}

export const wordAt = (bytes: Uint8Array, at: number): number => readInt(bytes, at, 4) >>> 0;

export function concat(parts: readonly ArrayLike<number>[]): OwnBytes {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

const REMAINDERS = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, byte) => {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

/** The CRC-32 of gzip and PNG. tickwise/net writes recordings and has no dependency, so this is not fflate's. */
export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ REMAINDERS[(crc ^ bytes[at]) & 255];
  return ~crc >>> 0;
}
