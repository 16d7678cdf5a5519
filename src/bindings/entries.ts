import type { Region } from '../core/controls/bindings.js';
import { findControl } from '../core/controls/catalog.js';
import { type Direction, type Kind, routesOf } from '../core/kind.js';
import type { Device } from '../core/source/control.js';

// Games write bindings by group (WASD, the arrows). Players change them by row: "up" has W and the up arrow.

/** One control of a row, with the options of the binding that it came from. */
export interface Entry {
  readonly control: string;
  readonly region?: Region;
}

/** The row with no direction holds a button's controls, or whole sticks and axes. */
type Rows = Map<Direction | undefined, readonly Entry[]>;

/** The keyboard and the mouse are one way to play, so they are one scheme. */
export const SCHEMES = ['keyboard', 'pad', 'touch'] as const;
export type Scheme = (typeof SCHEMES)[number];

/** The control that presses a chord. The others are only held. */
export const mainControl = (chord: string): string => chord.slice(chord.lastIndexOf('+') + 1);

export const deviceKindOf = (chord: string): Device['kind'] | undefined => findControl(mainControl(chord))?.device;

export function schemeOf(control: string): Scheme {
  const device = deviceKindOf(control);
  return device === 'pad' || device === 'touch' ? device : 'keyboard';
}

/** Text that is equal for equal data, whatever the order of its keys. */
export const canonical = (data: unknown): string =>
  JSON.stringify(data, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

export const same = (a: unknown, b: unknown): boolean => canonical(a) === canonical(b);

export const toEntry = (binding: unknown): Entry =>
  typeof binding === 'string' ? { control: binding } : (binding as Entry);

export const shorten = (entry: Entry): Entry | string => (Object.keys(entry).length > 1 ? entry : entry.control);

/** In the order in which players know them, as W, A, S and D. */
export const directionsOf = ({ directions }: Kind): Direction[] =>
  (['up', 'left', 'down', 'right', 'negative', 'positive'] as const).filter((way) => directions?.includes(way));

export function split(kind: Kind, bindings: readonly unknown[]): Rows {
  const rows = new Map([undefined, ...directionsOf(kind)].map((direction) => [direction, [] as Entry[]]));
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

/** It throws if the entry does not fit. Built-in routes are left out: every drag follows the pointer, and that is no conflict. */
export const routesOfEntry = (kind: Kind, direction: Direction | undefined, entry: Entry) =>
  routesOf({ ...kind, builtIn: [] }, join(new Map([[direction, [entry]]])));
