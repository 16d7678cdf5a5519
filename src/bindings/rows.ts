import { oneOf, shape, text } from '../core/check/rules.js';
import type { Region } from '../core/controls/bindings.js';
import { findControl } from '../core/controls/catalog.js';
import type { Definitions, NameOf } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import type { Direction, Kind } from '../core/kind.js';
import { type ActionBindings, mapperOf } from '../core/mapper/index.js';
import { type Readable, readerOf } from '../core/reader/reader.js';

// Games write bindings by group (WASD, the arrows). Players change them by row: "up" has W and the up arrow.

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

/** The control that presses a chord. The others are only held. */
export const mainControl = (chord: string): string => chord.slice(chord.lastIndexOf('+') + 1);

export function schemeOf(control: string): Scheme {
  const device = findControl(mainControl(control))?.device;
  return device === 'pad' || device === 'touch' ? device : 'keyboard';
}

/** In the order in which players know them, as W, A, S and D. */
const directionsOf = ({ directions }: Kind): Direction[] =>
  (['up', 'left', 'down', 'right', 'negative', 'positive'] as const).filter((way) => directions?.includes(way));

export const actionOf = (input: Readable, name: string): ActionBindings =>
  mapperOf(input).actions[readerOf(input).indexOf(name)];

/** In the order in which the game declared them. */
export const allActions = (input: Readable): ActionBindings[] =>
  Object.keys(readerOf(input).actions).map((name) => actionOf(input, name));

export function toRow(input: Readable, target: Target): Row {
  const row = typeof target === 'string' ? { action: target } : target;
  shape({ action: text, direction: text }, 'action')(row, 'target');
  const directions = directionsOf(actionOf(input, row.action).slot.definition.type);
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

function split(kind: Kind, bindings: readonly unknown[]): Rows {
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

export const currentRows = ({ slot, bindings }: ActionBindings): Rows => split(slot.definition.type, bindings);
export const defaultRows = ({ slot: { definition } }: ActionBindings): Rows =>
  split(definition.type, definition.bindings);

export const entriesOf = (input: Readable, row: Row): Entry[] =>
  currentRows(actionOf(input, row.action)).get(row.direction) ?? [];

export const inScheme = (entries: readonly Entry[] | undefined, scheme: Scheme): Entry[] =>
  entries?.filter((entry) => schemeOf(entry.control) === scheme) ?? [];

/** The order of the controls counts within a scheme, and not between schemes. */
export const sameList = (a: readonly Entry[] | undefined, b: readonly Entry[] | undefined, scheme: Scheme): boolean =>
  canonical(inScheme(a, scheme)) === canonical(inScheme(b, scheme));

export const sameRows = (a: Rows, b: Rows): boolean =>
  [...a.keys(), ...b.keys()].every((way) => SCHEMES.every((scheme) => sameList(a.get(way), b.get(way), scheme)));

/** A rebind lets go of what is held, so one that would change nothing is left out. */
export function writeRows(input: Readable, action: ActionBindings, rows: Rows): void {
  if (canonical([...rows]) !== canonical([...currentRows(action)])) rebind(input, action.slot.name, join(rows));
}

export function writeRow(input: Readable, row: Row, entries: Entry[]): void {
  const action = actionOf(input, row.action);
  writeRows(input, action, currentRows(action).set(row.direction, entries));
}

/** Puts a row's controls of one scheme back to the game's, and leaves those of the other schemes. */
export function resetList(input: Readable, row: Row, scheme: Scheme): void {
  const defaults = defaultRows(actionOf(input, row.action)).get(row.direction);
  const entries = entriesOf(input, row);
  writeRow(
    input,
    row,
    SCHEMES.flatMap((one) => inScheme(one === scheme ? defaults : entries, one)),
  );
}

/** `input.rebind` for untyped bindings, which it checks at run time. */
export const rebind = (input: Readable, action: string, bindings: readonly unknown[]): void =>
  (input as Input).rebind(action, bindings as []);
