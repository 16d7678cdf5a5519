import { oneOf, shape, text } from '../core/check/rules.js';
import type { Region } from '../core/controls/bindings.js';
import { findControl } from '../core/controls/catalog.js';
import type { Definitions, NameOf } from '../core/definition.js';
import type { Direction, Kind } from '../core/kind.js';
import { actionOf } from '../core/player/actions.js';
import type { Bindable, PlayerAction, PlayerCore } from '../core/player/player.js';
import type { Device } from '../core/source/control.js';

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

export const deviceKindOf = (chord: string): Device['kind'] | undefined => findControl(mainControl(chord))?.device;

export function schemeOf(control: string): Scheme {
  const device = deviceKindOf(control);
  return device === 'pad' || device === 'touch' ? device : 'keyboard';
}

/** In the order in which players know them, as W, A, S and D. */
const directionsOf = ({ directions }: Kind): Direction[] =>
  (['up', 'left', 'down', 'right', 'negative', 'positive'] as const).filter((way) => directions?.includes(way));

export function toRow(input: Bindable, target: Target): Row {
  const row = typeof target === 'string' ? { action: target } : target;
  shape({ action: text, direction: text }, 'action')(row, 'target');
  const directions = directionsOf(actionOf(input, row.action).definition.type);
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

export const currentRows = ({ definition, bindings }: PlayerAction): Rows => split(definition.type, bindings);
export const defaultRows = ({ definition }: PlayerAction): Rows => split(definition.type, definition.bindings);

export const entriesOf = (input: Bindable, { action, direction }: Row): Entry[] =>
  currentRows(actionOf(input, action)).get(direction) ?? [];

const inScheme = (entries: readonly Entry[] | undefined, scheme: Scheme): Entry[] =>
  entries?.filter((entry) => schemeOf(entry.control) === scheme) ?? [];

/** The order of the controls counts within a scheme, and not between schemes. */
export const sameRows = (a: Rows, b: Rows): boolean =>
  [...a.keys(), ...b.keys()].every((way) =>
    SCHEMES.every((scheme) => canonical(inScheme(a.get(way), scheme)) === canonical(inScheme(b.get(way), scheme))),
  );

/** A rebind lets go of what is held, so one that would change nothing is left out. */
export function writeRow(
  player: PlayerCore,
  action: PlayerAction,
  direction: Row['direction'],
  entries: Entry[],
): void {
  const rows = currentRows(action);
  if (canonical(entries) !== canonical(rows.get(direction))) player.rebind(action, join(rows.set(direction, entries)));
}

/** A row's controls of one scheme. Each is saved apart, so a player who has changed a key still gets a new pad button. */
export interface List extends Row {
  readonly owner: PlayerAction;
  readonly scheme: Scheme;
  /** Where it is in a save, and that as one name, such as `move.up.keyboard`. */
  readonly path: readonly string[];
  readonly key: string;
  readonly entries: readonly Entry[];
  readonly defaults: readonly Entry[];
}

const pathOf = ({ action, direction }: Row, scheme: Scheme): string[] => [action, direction ?? [], scheme].flat();
export const listKey = (row: Row, scheme: Scheme): string => pathOf(row, scheme).join('.');

export function listsOf(owner: PlayerAction): List[] {
  const defaults = defaultRows(owner);
  return [...currentRows(owner)].flatMap(([direction, entries]) => {
    const row = { action: owner.name, direction };
    return SCHEMES.map((scheme) => ({
      ...row,
      owner,
      scheme,
      path: ['actions', ...pathOf(row, scheme)],
      key: listKey(row, scheme),
      entries: inScheme(entries, scheme),
      defaults: inScheme(defaults.get(direction), scheme),
    }));
  });
}

/** A row with `entries` in the place of its controls of one scheme. */
export function withList(row: readonly Entry[] = [], scheme: Scheme, entries: readonly Entry[]): Entry[] {
  const others = row.filter((entry) => schemeOf(entry.control) !== scheme);
  const place = row.findIndex((entry) => schemeOf(entry.control) === scheme);
  others.splice(place < 0 ? others.length : place, 0, ...entries);
  return others;
}

export function writeList(player: PlayerCore, { owner, direction, scheme }: List, entries: readonly Entry[]): void {
  const row = currentRows(owner).get(direction);
  if (canonical(inScheme(row, scheme)) === canonical(entries)) return;
  const next = withList(row, scheme, entries);
  // A row that is back to its defaults gets their order too.
  const defaults = defaultRows(owner).get(direction) ?? [];
  const isDefault = sameRows(new Map([[direction, next]]), new Map([[direction, defaults]]));
  writeRow(player, owner, direction, isDefault ? defaults : next);
}
