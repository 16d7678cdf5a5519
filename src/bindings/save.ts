import type { Definitions } from '../core/definition.js';
import type { ActionBindings } from '../core/mapper/index.js';
import { asInput, type Bindable } from './owner.js';
import { mappingsOf } from './pads.js';
import { allActions, canonical, currentRows, defaultRows, inScheme, SCHEMES, shorten } from './rows.js';

export const VERSION = 1;

const unlessEmpty = (fields: readonly [string, unknown][]): object | undefined => {
  const kept = fields.filter(([, value]) => value !== undefined);
  return kept.length ? Object.fromEntries(kept) : undefined;
};

/** A row is stored by scheme, so a player who has changed a key still gets a later version's new pad button. */
function changesOf(action: ActionBindings): object | undefined {
  const defaults = defaultRows(action);
  const rows = [...currentRows(action)].flatMap(([direction, entries]): [string, unknown][] => {
    const lists = SCHEMES.map((scheme): [string, unknown] => {
      const now = inScheme(entries, scheme);
      const changed = canonical(now) !== canonical(inScheme(defaults.get(direction), scheme));
      return [scheme, changed ? now.map(shorten) : undefined];
    });
    return direction ? [[direction, unlessEmpty(lists)]] : lists;
  });
  return unlessEmpty([...rows, ['settings', unlessEmpty(Object.entries(action.slot.changes))]]);
}

/** The player's changes to bindings, settings and pad mappings, as JSON text. */
export function saveBindings<Of extends Definitions>(bindable: Bindable<Of>): string {
  const input = asInput(bindable);
  const actions = unlessEmpty(allActions(input).map((action) => [action.slot.name, changesOf(action)])) ?? {};
  return JSON.stringify({ version: VERSION, actions, pads: unlessEmpty(mappingsOf(input)) }, null, 2);
}
