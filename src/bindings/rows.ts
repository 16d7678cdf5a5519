import { oneOf, shape, text } from '../core/check/rules.js';
import type { Definitions, NameOf } from '../core/definition.js';
import type { Direction } from '../core/kind.js';
import { actionOf, allActions } from '../core/player/actions.js';
import { type Bindable, type PlayerAction, type PlayerCore, playerOf } from '../core/player/player.js';
import { directionsOf, type Entry, join, SCHEMES, type Scheme, same, schemeOf, split } from './entries.js';

/** An action, or one direction of an axis or stick. */
export type Target<Of extends Definitions = Definitions> = NameOf<Of> | Row<NameOf<Of>>;

export interface Row<Name extends string = string> {
  readonly action: Name;
  readonly direction?: Direction;
}

export interface OwnedRow extends Row {
  readonly owner: PlayerAction;
}

/** A row of one player's, as it was when it was looked up. */
export interface BoundRow extends OwnedRow {
  readonly player: PlayerCore;
  readonly entries: readonly Entry[];
  readonly defaults: readonly Entry[];
}

/** A row's controls of one scheme. Each is saved apart, so a player who has changed a key still gets a new pad button. */
export interface List extends BoundRow {
  readonly scheme: Scheme;
  /** Where it is among a save's actions, such as `['move', 'up', 'keyboard']`, and that as one name. */
  readonly path: readonly string[];
  readonly key: string;
}

export const sameRow = (a: Row, b: Row): boolean => a.action === b.action && a.direction === b.direction;

export function rowsOf(player: PlayerCore, owner: PlayerAction): BoundRow[] {
  const { type, bindings } = owner.definition;
  const defaults = split(type, bindings);
  return [...split(type, owner.bindings)].map(([direction, entries]) => {
    return { action: owner.name, direction, player, owner, entries, defaults: defaults.get(direction) ?? [] };
  });
}

/** The rows of all of a player's actions, or of those that `target` has. */
export const allRows = (player: PlayerCore, target?: Bindable): BoundRow[] =>
  (target ? allActions(target) : [...player.actions.values()]).flatMap((action) => rowsOf(player, action));

export function toRow(input: Bindable, target: Target): OwnedRow {
  const row = typeof target === 'string' ? { action: target } : target;
  shape({ action: text, direction: text }, 'action')(row, 'target');
  const owner = actionOf(input, row.action);
  if (row.direction !== undefined)
    oneOf(directionsOf(owner.definition.type))(row.direction, `direction of "${row.action}"`);
  return { ...row, owner };
}

export function rowAt(input: Bindable, target: Target): BoundRow {
  const row = toRow(input, target);
  return rowsOf(playerOf(input), row.owner).find((other) => sameRow(other, row)) as BoundRow;
}

const inScheme = (entries: readonly Entry[], scheme: Scheme): Entry[] =>
  entries.filter((entry) => schemeOf(entry.control) === scheme);

export function listIn(row: BoundRow, scheme: Scheme): List {
  const path = [row.action, row.direction ?? [], scheme].flat();
  const [entries, defaults] = [row.entries, row.defaults].map((all) => inScheme(all, scheme));
  return { ...row, scheme, path, key: path.join('.'), entries, defaults };
}

export const listsIn = (row: BoundRow): List[] => SCHEMES.map((scheme) => listIn(row, scheme));

/** The order of the controls counts within a scheme, and not between schemes. */
export const sameLists = (a: readonly Entry[], b: readonly Entry[]): boolean =>
  SCHEMES.every((scheme) => same(inScheme(a, scheme), inScheme(b, scheme)));

/** `edit` gets the row as it is now. A rebind lets go of what is held, so one that would change nothing is left out. */
export function editRow({ player, owner, direction }: BoundRow, edit: (now: BoundRow) => readonly Entry[]): void {
  const rows = rowsOf(player, owner);
  const edited = rows.map((row) => (row.direction === direction ? edit(row) : row.entries));
  if (rows.every((row, i) => same(row.entries, edited[i]))) return;
  player.rebind(owner, join(new Map(rows.map((row, i) => [row.direction, edited[i]]))));
}

/** A row with `entries` in the place of its controls of one scheme. */
export function withList(row: readonly Entry[], scheme: Scheme, entries: readonly Entry[]): Entry[] {
  const others = row.filter((entry) => schemeOf(entry.control) !== scheme);
  const place = row.findIndex((entry) => schemeOf(entry.control) === scheme);
  others.splice(place < 0 ? others.length : place, 0, ...entries);
  return others;
}

export function writeList(list: List, entries: readonly Entry[]): void {
  editRow(list, (row) => {
    const next = withList(row.entries, list.scheme, entries);
    // A row that is back to its defaults gets their order too.
    return [row.entries, row.defaults].find((known) => sameLists(known, next)) ?? next;
  });
}
