import type { Definitions } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import { claimsOf, contestedDefaults } from './claims.js';
import { asInput, type Bindable } from './owner.js';
import { mappingsOf } from './pads.js';
import {
  allActions,
  currentRows,
  defaultRows,
  inScheme,
  type Row,
  SCHEMES,
  type Scheme,
  sameList,
  sameRow,
  schemeOf,
  shorten,
} from './rows.js';

export const VERSION = 1;

/** The keys that lead to a part of the saved JSON. */
export type Path = readonly string[];

/**
 * The smallest thing that is saved: a list of controls, a setting or a pad's mapping. With no value, it is removed. An
 * `untouched` list is still the default, and is saved only because the player bound one of its controls elsewhere too.
 */
export type Part = readonly [path: Path, value: unknown, untouched?: boolean];

/** A row is stored by scheme, so a player who has changed a key still gets a later version's new pad button. */
export const listPath = ({ action, direction }: Row, scheme: Scheme): Path =>
  direction ? ['actions', action, direction, scheme] : ['actions', action, scheme];

/** All that the player has changed. */
export function changedParts(input: Input): Part[] {
  const actions = allActions(input);
  // A default that shares its control with the player's choice is saved too, or the next load would take it away.
  const contested = contestedDefaults(actions.flatMap((action) => claimsOf(action, currentRows(action))));
  const isContested = (row: Row, scheme: Scheme): boolean =>
    contested.some(([claim]) => sameRow(claim, row) && schemeOf(claim.control) === scheme);

  const parts = actions.flatMap((action) => {
    const { name, changes } = action.slot;
    const defaults = defaultRows(action);
    const lists = [...currentRows(action)].flatMap(([direction, entries]) => {
      const row = { action: name, direction };
      return SCHEMES.flatMap((scheme): Part[] => {
        const untouched = sameList(entries, defaults.get(direction), scheme);
        if (untouched && !isContested(row, scheme)) return [];
        return [[listPath(row, scheme), inScheme(entries, scheme).map(shorten), untouched]];
      });
    });
    return [
      ...lists,
      ...Object.entries(changes).map(([key, value]): Part => [['actions', name, 'settings', key], value]),
    ];
  });
  return [...parts, ...mappingsOf(input).map(([id, controls]): Part => [['pads', id], controls])];
}

/** Sets or removes one part, and drops the objects that this leaves empty. An action may have any name, so keys go through a Map. */
function withPart(data: unknown, [[key, ...rest], value]: Part): object | undefined {
  const fields = new Map(data && typeof data === 'object' && !Array.isArray(data) ? Object.entries(data) : []);
  const inner = rest.length ? withPart(fields.get(key), [rest, value]) : value;
  if (inner === undefined) fields.delete(key);
  else fields.set(key, inner);
  return fields.size ? Object.fromEntries(fields) : undefined;
}

/** A saved text with these parts changed, and all else as it was. */
export function patch(text: string | undefined, parts: readonly Part[]): string {
  const data = parts.reduce<object | undefined>(withPart, text && JSON.parse(text.trim()));
  return JSON.stringify({ version: VERSION, actions: {}, ...data }, null, 2);
}

/** The player's changes to bindings, settings and pad mappings, as JSON text. */
export const saveBindings = <Of extends Definitions>(input: Bindable<Of>): string =>
  patch(undefined, changedParts(asInput(input)));
