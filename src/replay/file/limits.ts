import { range, shape } from '../../core/check/rules.js';
import { refuseFile } from './refusal.js';

const MIB = 2 ** 20;

/** The most that a recording may have of each. docs/recording-format.md lists them. */
export const LIMITS = {
  ticks: 100_000_000,
  players: 16,
  actions: 1024,
  chunks: 200_000,
  marks: 1_000_000,
  bytes: 2000 * MIB,
  unpackedBytes: 4096 * MIB,
  chunkBytes: 16 * MIB,
  jsonBytes: 64 * MIB,
  values: 8 * MIB,
  objects: 1_000_000,
  keys: 1_000_000,
  snapshotBytes: 65_536,
  actionCharacters: 262_144,
};

export type Limits = Readonly<typeof LIMITS>;
export type Limited = keyof Limits;

const WORDS: Partial<Record<Limited, string>> = {
  unpackedBytes: 'bytes when unpacked',
  chunkBytes: 'bytes in one chunk',
  jsonBytes: 'bytes of JSON',
  values: 'values in one chunk',
  objects: 'objects and arrays in one chunk',
  keys: 'keys of large objects in one chunk',
  snapshotBytes: 'bytes in a snapshot',
  actionCharacters: 'characters that describe its actions',
};

export const describeLimit = (name: Limited, limits: Limits = LIMITS): string =>
  `${limits[name].toLocaleString('en')} ${WORDS[name] ?? name}`;

export function checkLimit(name: Limited, count: number, limits: Limits = LIMITS): void {
  if (count > limits[name]) refuseFile('limit', `it has more than ${describeLimit(name, limits)}`);
}

export function lowerLimits(lower: Partial<Limits> = {}): Limits {
  const entries = Object.entries(LIMITS);
  shape(Object.fromEntries(entries.map(([name, most]) => [name, range(0, most, true)])))(lower, 'limits');
  return Object.fromEntries(entries.map(([name, most]) => [name, lower[name as Limited] ?? most])) as Limits;
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const BRACKET = 0x5b;
const BRACE = 0x7b;
const CLOSING_BRACE = 0x7d;
const COLON = 0x3a;

/** Engines keep an object with more keys than this as a hash table, where each key costs hundreds of bytes to read. */
const LARGE_OBJECT = 128;

/** `{}` takes two bytes of JSON and dozens of the heap, so values are counted before any is made. */
export function checkJsonSize(json: Uint8Array, limits: Limits = LIMITS): void {
  let commas = 0;
  let objects = 0;
  let largeKeys = 0;
  /** The keys so far of the innermost open object, and of those around it. */
  let keys = 0;
  const outerKeys: number[] = [];
  let inString = false;
  for (let at = 0; at < json.length && objects <= limits.objects; at++) {
    const byte = json[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += +(byte === BACKSLASH);
    else if (byte === COMMA) commas++;
    else if (byte === BRACKET) objects++;
    else if (byte === BRACE) {
      objects++;
      outerKeys.push(keys);
      keys = 0;
    } else if (byte === CLOSING_BRACE) keys = outerKeys.pop() ?? 0;
    else if (byte === COLON && ++keys > LARGE_OBJECT) largeKeys += keys === LARGE_OBJECT + 1 ? keys : 1;
  }
  checkLimit('objects', objects, limits);
  checkLimit('keys', largeKeys, limits);
  checkLimit('values', commas + objects, limits);
}
