import { strToU8 } from 'fflate';
import { TickwiseError } from '../../core/check/error.js';
import { crc32 } from './chunk.js';

// JSON turns Infinity into null, -0 into 0 and a Map into {}, and a game that started from such a state would replay
// wrongly. So those are stored as { "$": type, "value": … }, and what cannot be stored is refused.

const DEEPEST = 100;

const COLLECTIONS: readonly (new (items: never) => unknown)[] = [
  ...[Map, Set, Float32Array, Float64Array],
  ...[Int8Array, Int16Array, Int32Array, Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array],
];

/** Gives what JSON can hold of the game's `value`, which errors call `path`. */
export function toJson(value: unknown, path: string, depth = 0): unknown {
  if (typeof value === 'number') {
    if (Object.is(value, -0)) return { $: 'Number', value: '-0' };
    return Number.isFinite(value) ? value : { $: 'Number', value: String(value) };
  }
  if (value === undefined) return { $: 'Undefined' };
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (depth >= DEEPEST) {
    throw new TickwiseError(
      'invalid',
      `Bad ${path.slice(0, 60)}…: it holds itself, or is over ${DEEPEST} levels deep.`,
    );
  }

  const items = (list: Iterable<unknown>): unknown[] =>
    Array.from(list, (item, index) => toJson(item, `${path}[${index}]`, depth + 1));
  if (Array.isArray(value)) return items(value);
  const collection = COLLECTIONS.find((type) => value instanceof type);
  if (collection) return { $: collection.name, value: items(value as Iterable<unknown>) };

  const prototype = Object.getPrototypeOf(value);
  if (prototype && Object.getPrototypeOf(prototype)) {
    const advice = 'Give objects, arrays, typed arrays, maps, sets, numbers, strings and booleans.';
    throw new TickwiseError(
      'invalid',
      `Bad ${path}: a ${prototype.constructor.name} cannot be stored. ${advice}`,
      value,
    );
  }
  if (Object.hasOwn(value, '$')) return { $: 'Object', value: items(Object.entries(value)) };
  return mapValues(value, (field, key) => toJson(field, `${path}.${key}`, depth + 1));
}

export function fromJson(json: unknown, depth = 0): unknown {
  if (json === null || typeof json !== 'object') return json;
  if (depth > DEEPEST) throw new Error(`a value is over ${DEEPEST} levels deep`);
  const inner = (item: unknown): unknown => fromJson(item, depth + 1);
  if (Array.isArray(json)) return json.map(inner);
  if (!Object.hasOwn(json, '$')) return mapValues(json, inner);

  const { $: name, value } = json as { $: unknown; value: unknown };
  if (name === 'Undefined') return undefined;
  if (name === 'Number') return Number(value);
  const collection = COLLECTIONS.find((type) => type.name === name);
  if (!Array.isArray(value) || !(collection || name === 'Object')) throw new Error('a value has an unknown type');
  const items = value.map(inner) as never;
  return collection ? new collection(items) : Object.fromEntries(items);
}

const mapValues = (object: object, change: (value: unknown, key: string) => unknown): object =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** The 32 bits that stand for what a game's `checksum` returned. */
export function toChecksum(value: unknown): number {
  if (typeof value === 'number' && (value === (value | 0) || value === value >>> 0)) return value >>> 0;
  if (value === undefined) throw new TickwiseError('invalid', 'Bad checksum: the function returned nothing.');
  return crc32(strToU8(JSON.stringify(toJson(value, 'checksum')))) >>> 0;
}
