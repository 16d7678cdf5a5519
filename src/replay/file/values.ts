import { TickwiseError } from '../../core/check/error.js';
import { crc32 } from './bytes.js';

// JSON turns Infinity into null, -0 into 0 and a Map into {}, and a game that started from such a state would replay
// wrongly. So those are stored as { "$": type, "value": … }, and what cannot be stored is refused.

const DEEPEST = 100;

const COLLECTIONS: readonly (new (items: never) => unknown)[] = [
  ...[Map, Set, Float32Array, Float64Array],
  ...[Int8Array, Int16Array, Int32Array, Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array],
];

/** The keys that lead to the value in hand. They become text only for an error, since a world has thousands of values. */
type Trail = (string | number)[];

const pathOf = ([name, ...keys]: Trail): string =>
  name + keys.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');

function refuseValue(trail: Trail, what: string, value: unknown): never {
  const advice = 'Give objects, arrays, typed arrays, maps, sets, numbers, strings and booleans.';
  throw new TickwiseError('invalid', `Bad ${pathOf(trail)}: ${what} cannot be stored. ${advice}`, value);
}

/** Only its items are stored, so a collection must have no methods or fields beyond them. */
function checkBare(collection: object, typeName: string, trail: Trail): void {
  const { name } = Object.getPrototypeOf(collection).constructor;
  // Node hands out a Buffer wherever a Uint8Array would do.
  if (name !== typeName && name !== 'Buffer') refuseValue(trail, `a ${name || `subclass of ${typeName}`}`, collection);
  // Indices come first among the keys, and listing those of a typed array is slow.
  const key = ArrayBuffer.isView(collection) ? undefined : Object.keys(collection).at(-1);
  if (key && !(Array.isArray(collection) && /^\d+$/.test(key))) {
    refuseValue([...trail, key], `a field on this ${typeName}`, collection);
  }
}

/** Gives what JSON can hold of the game's `value`, which errors call `name`. A checksum need not be `restorable`. */
export const toJson = (value: unknown, name: string, restorable = true): unknown =>
  convert(value, name, [], restorable);

function convert(value: unknown, key: string | number, trail: Trail, restorable: boolean): unknown {
  if (typeof value === 'number') {
    if (Object.is(value, -0)) return { $: 'Number', value: '-0' };
    return Number.isFinite(value) ? value : { $: 'Number', value: String(value) };
  }
  if (value === undefined) return { $: 'Undefined' };
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (trail.push(key) > DEEPEST) {
    const problem = `it holds itself, or is over ${DEEPEST} levels deep`;
    throw new TickwiseError('invalid', `Bad ${pathOf(trail).slice(0, 60)}…: ${problem}.`);
  }
  const json = convertObject(value, trail, restorable);
  trail.pop();
  return json;
}

const convertItems = (items: Iterable<unknown>, trail: Trail, restorable: boolean): unknown[] =>
  [...items].map((item, index) => convert(item, index, trail, restorable));

function convertObject(value: object, trail: Trail, restorable: boolean): unknown {
  const prototype = Object.getPrototypeOf(value);
  if (Array.isArray(value) || (prototype && Object.getPrototypeOf(prototype))) {
    const collection = Array.isArray(value) ? Array : COLLECTIONS.find((type) => value instanceof type);
    if (!collection) refuseValue(trail, `a ${prototype.constructor.name}`, value);
    if (restorable) checkBare(value, collection.name, trail);
    const items = convertItems(value as Iterable<unknown>, trail, restorable);
    return collection === Array ? items : { $: collection.name, value: items };
  }
  if (Object.hasOwn(value, '$')) return { $: 'Object', value: convertItems(Object.entries(value), trail, restorable) };
  // Copying the whole object at once is several times faster than building one key by key.
  const copy: Record<string, unknown> = { ...value };
  for (const key of Object.keys(copy)) copy[key] = convert(copy[key], key, trail, restorable);
  return copy;
}

/** Undoes `toJson`, and throws at anything that it could not have given. */
export function fromJson(json: unknown, depth = 0): unknown {
  if (json === null || typeof json !== 'object') return json;
  if (depth > DEEPEST) throw new Error(`a value is over ${DEEPEST} levels deep`);
  const inner = (item: unknown): unknown => fromJson(item, depth + 1);
  if (Array.isArray(json)) return json.map(inner);
  if (!Object.hasOwn(json, '$')) return toObject(Object.entries(json).map(([key, item]) => [key, inner(item)]));

  const { $: name, value } = json as { $: unknown; value: unknown };
  if (name === 'Undefined') return undefined;
  if (name === 'Number' && typeof value === 'string') return Number(value);
  const items = Array.isArray(value) ? value.map(inner) : undefined;
  if (name === 'Object' && items?.every(isEntry)) return toObject(items);
  const type = COLLECTIONS.find((known) => known.name === name);
  const fits = (item: unknown): boolean =>
    type === Set || (type === Map ? Array.isArray(item) : typeof item === 'number');
  if (type && items?.every(fits)) return new type(items as never);
  throw new Error('a value has an unknown type');
}

const isEntry = (item: unknown): item is [string, unknown] => Array.isArray(item) && typeof item[0] === 'string';

const HIGHEST_INDEX = String(2 ** 32 - 2);

/**
 * V8 gives `{ 1000: 0 }` room for every lower index, which is 12 KB for ten bytes of a file. An object that has had a
 * huge index is a hash table for good.
 */
function toObject(entries: readonly (readonly [string, unknown])[]): object {
  if (!entries.some(([key]) => +key > 0)) return Object.fromEntries(entries);
  const object = Object.fromEntries([[HIGHEST_INDEX, 0], ...entries]);
  if (!entries.some(([key]) => key === HIGHEST_INDEX)) delete object[HIGHEST_INDEX];
  return object;
}

/** What a game's function returned. The usual way to return nothing is `() => { world }`. */
export function returnedBy(name: string, value: unknown): unknown {
  if (value !== undefined) return value;
  const advice = 'To return an object from an arrow function, write () => ({ … }).';
  throw new TickwiseError('invalid', `Bad ${name}: the function returned nothing. ${advice}`);
}

/** The 32 bits that stand for what a game's `checksum` returned. */
export function toChecksum(value: unknown): number {
  if (typeof value === 'number' && (value === (value | 0) || value === value >>> 0)) return value >>> 0;
  const json = toJson(returnedBy('checksum', value), 'checksum', false);
  return crc32(new TextEncoder().encode(JSON.stringify(json)));
}
