import type { Definitions } from '../core/definition.js';
import { allActions } from '../core/player/actions.js';
import { type Bindable, playerOf } from '../core/player/player.js';
import { isChanged, sharersOf } from './choices.js';
import { shorten } from './entries.js';
import { type List, listsIn, rowsOf } from './rows.js';

export const VERSION = 1;

/** The smallest thing that is saved: a list of controls, a setting or a pad's set-up. */
export interface Part {
  /** The keys that lead to it in the saved JSON. */
  readonly path: readonly string[];
  /** With none, it is removed. */
  readonly value?: unknown;
  /** For a list: the other actions that had one of its controls when the player chose it. */
  readonly sharedWith?: readonly string[];
  /** As a change, it is one of `sharedWith` alone. */
  readonly keepsValue?: boolean;
}

const toPart = (list: List): Part => ({
  path: ['actions', ...list.path],
  value: list.entries.map(shorten),
  sharedWith: sharersOf(list),
});

/** All that the player has changed. */
export function changedParts(target: Bindable): Part[] {
  const player = playerOf(target);
  const parts = allActions(target).flatMap((action): Part[] => [
    ...rowsOf(player, action).flatMap(listsIn).filter(isChanged).map(toPart),
    ...Object.entries(action.changes).map(([key, value]) => ({
      path: ['actions', action.name, 'settings', key],
      value,
    })),
  ]);
  return [...parts, ...player.padSetUps.map(([id, value]) => ({ path: ['pads', id], value }))];
}

export const isObject = (data: unknown): data is object => !!data && typeof data === 'object' && !Array.isArray(data);

/** An action may have any name, such as "constructor", so keys go through a Map. */
export const fieldsOf = (data: unknown): Map<string, unknown> => new Map(isObject(data) ? Object.entries(data) : []);

/** Sets or removes one value, and drops the objects that this leaves empty. */
function withValue(data: unknown, [key, ...rest]: readonly string[], value: unknown): object | undefined {
  const fields = fieldsOf(data);
  const inner = rest.length ? withValue(fields.get(key), rest, value) : value;
  if (inner === undefined) fields.delete(key);
  else fields.set(key, inner);
  return fields.size ? Object.fromEntries(fields) : undefined;
}

/** A saved text with these parts changed, and all else as it was. */
export function patch(text: string | undefined, parts: readonly Part[]): string {
  let data = text && JSON.parse(text.trim());
  for (const { path, value, sharedWith } of parts) {
    data = withValue(withValue(data, path, value), ['sharedWith', path.slice(1).join('.')], sharedWith);
  }
  return JSON.stringify({ version: VERSION, actions: {}, ...data }, null, 2);
}

/** The player's changes to bindings, settings and pad set-ups, as JSON text. */
export const saveBindings = <Of extends Definitions>(input: Bindable<Of>): string =>
  patch(undefined, changedParts(input));
