import { oneOf, shape, text } from '../core/check/rules.js';
import type { Region } from '../core/controls/bindings.js';
import type { Definitions, NameOf } from '../core/definition.js';
import { type Input, mapperOf } from '../core/input/input.js';
import type { Mapped } from '../core/mapper/parts.js';
import { type Readable, readerOf } from '../core/reader/reader.js';
import type { Placed } from '../core/snapshot/layout.js';

// Games write bindings by group (WASD, the arrows). Players change them by row: "up" has W and the up arrow.

export type Direction = 'up' | 'left' | 'down' | 'right' | 'negative' | 'positive';

/** An action, or one direction of an axis or stick. */
export type Target<Of extends Definitions = Definitions> = NameOf<Of> | Row<NameOf<Of>>;

export interface Row<Name extends string = string> {
  readonly action: Name;
  readonly direction?: Direction;
}

/** One control of a row, with the options of the binding that it came from. */
export interface Entry {
  readonly control: string;
  readonly region?: Region;
}

/** The row with no direction holds a button's controls, or whole sticks and axes. */
export type Rows = Map<Direction | undefined, Entry[]>;

/** The keyboard and the mouse are one way to play, so they are one scheme. */
export const SCHEMES = ['keyboard', 'pad', 'touch'] as const;
export type Scheme = (typeof SCHEMES)[number];

export function schemeOf(control: string): Scheme {
  const last = control.slice(control.lastIndexOf('+') + 1);
  return last.startsWith('Pad') ? 'pad' : /^(Touch|Swipe)/.test(last) ? 'touch' : 'keyboard';
}

function directionsOf(kind: string): Direction[] {
  return kind === 'stick' ? ['up', 'left', 'down', 'right'] : kind === 'axis' ? ['negative', 'positive'] : [];
}

export type Found = Mapped & { readonly slot: Placed };

export const actionOf = (input: Readable, name: string): Found =>
  mapperOf(input).actions[readerOf(input).indexOf(name)] as Found;

/** In the order in which the game declared them. */
export const allActions = (input: Readable): Found[] =>
  Object.keys(input.definitions).map((name) => actionOf(input, name));

export function toRow(input: Readable, target: Target): Row {
  const row = typeof target === 'string' ? { action: target } : target;
  shape({ action: text, direction: text }, 'action')(row, 'target');
  const directions = directionsOf(actionOf(input, row.action).slot.definition.kind);
  if (row.direction !== undefined) oneOf(directions)(row.direction, `direction of "${row.action}"`);
  return row;
}

export const sameRow = (a: Row, b: Row): boolean => a.action === b.action && a.direction === b.direction;

/** Text that is equal for equal data, whatever the order of its keys. */
export const canonical = (data: unknown): string =>
  JSON.stringify(data, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

export const toEntry = (binding: unknown): Entry =>
  typeof binding === 'string' ? { control: binding } : (binding as Entry);

export const shorten = (entry: Entry): Entry | string => (Object.keys(entry).length > 1 ? entry : entry.control);

function split(kind: string, bindings: readonly unknown[]): Rows {
  const directions = directionsOf(kind);
  const rows: Rows = new Map([undefined, ...directions].map((direction) => [direction, []]));
  for (const binding of bindings) {
    const fields = Object.entries(toEntry(binding)).filter(([, value]) => value !== undefined);
    const { control, ...options } = Object.fromEntries(fields.filter(([key]) => !rows.has(key as Direction)));
    if (control) rows.get(undefined)?.push({ control, ...options });
    for (const [key, inner] of fields) {
      rows.get(key as Direction)?.push(...inner.map((one: unknown) => ({ ...toEntry(one), ...options })));
    }
  }
  return rows;
}

/** Directions with equal options become one binding, so that two halves of a stick still make a diagonal. */
export function join(rows: Rows): unknown[] {
  const groups = new Map<string, Partial<Record<Direction, unknown[]>>>();
  for (const [direction, entries] of rows) {
    if (!direction) continue;
    for (const { control, region, ...options } of entries) {
      const group = groups.get(canonical(options)) ?? { ...options };
      group[direction] = [...(group[direction] ?? []), region ? { control, region } : control];
      groups.set(canonical(options), group);
    }
  }
  return [...groups.values(), ...(rows.get(undefined) ?? []).map(shorten)];
}

export const currentRows = ({ slot, bindings }: Found): Rows => split(slot.definition.kind, bindings);
export const defaultRows = ({ slot: { definition } }: Found): Rows => split(definition.kind, definition.bindings);

export const entriesOf = (input: Readable, row: Row): Entry[] =>
  currentRows(actionOf(input, row.action)).get(row.direction) ?? [];

export const inScheme = (entries: readonly Entry[] | undefined, scheme: Scheme): Entry[] =>
  entries?.filter((entry) => schemeOf(entry.control) === scheme) ?? [];

/** A rebind lets go of what is held, so one that would change nothing is left out. */
export function writeRows(input: Readable, action: Found, rows: Rows): void {
  if (canonical([...rows]) !== canonical([...currentRows(action)])) rebind(input, action.slot.name, join(rows));
}

export function writeRow(input: Readable, row: Row, entries: Entry[]): void {
  const action = actionOf(input, row.action);
  writeRows(input, action, currentRows(action).set(row.direction, entries));
}

/** `input.rebind`, for bindings that only its own check can vouch for. */
export const rebind = (input: Readable, action: string, bindings: readonly unknown[]): void =>
  (input as Input).rebind(action, bindings as []);
