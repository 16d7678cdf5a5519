import type { Definitions } from '../core/definition.js';
import { allActions } from '../core/player/actions.js';
import { type Bindable, playerOf } from '../core/player/player.js';
import { saveStateOf, settleDefaults, untouched } from './choices.js';
import { canonical, type Entry, same } from './entries.js';
import { replaceSetUps } from './pads.js';
import { type Load, readSave, type Skipped } from './read.js';
import { batchAround, neighboursOf } from './rivals.js';
import { allRows, type BoundRow, editRow, listsIn, sameLists, withList } from './rows.js';
import { findSaveState } from './save-state.js';

/** A row's defaults, under its saved lists. */
function loadedEntries(row: BoundRow, lists: Load['lists']): readonly Entry[] {
  let entries = row.defaults;
  for (const list of listsIn(row)) {
    const saved = lists.get(canonical(list.path)) ?? untouched(list);
    if (same(saved, list.defaults)) continue;
    entries = [...new Map(withList(entries, list.scheme, saved).map((entry) => [canonical(entry), entry])).values()];
  }
  // A rebind lets go of what is held, and a save does not keep the order between keys and pad buttons.
  return sameLists(entries, row.entries) ? row.entries : entries;
}

/** Returns the parts that were skipped, and the defaults that now give way. */
export function applyLoad(input: Bindable, { lists, settings, pads, sharedWith, skipped }: Load): Skipped[] {
  const player = playerOf(input);
  const { choices, displaced } = saveStateOf(player);

  batchAround(player, () => {
    for (const row of allRows(player, input)) editRow(row, (now) => loadedEntries(now, lists));
    for (const action of allActions(input)) {
      const changes = settings.get(action) ?? {};
      if (!same(changes, action.changes)) player.update(action, { changes });
    }
    for (const { key, path, entries } of allRows(player, input).flatMap(listsIn)) {
      const names = sharedWith.get(key);
      choices.delete(key);
      if (!lists.has(canonical(path))) continue;
      choices.set(key, { controls: canonical(entries), sharedWith: Array.isArray(names) ? names : undefined });
      displaced.delete(key);
    }
    replaceSetUps(player, pads);
    settleDefaults(player);
  });

  const gaveWay = [player, ...neighboursOf(player)].flatMap((one) =>
    [...(findSaveState(one)?.displaced ?? [])].flatMap(([key, lost]) =>
      [...lost].flatMap(([control, winner]) => {
        const reason = `The default ${control} of "${key.split('.')[0]}" gives way to the player's choice for "${winner}".`;
        return one === player || player.actions.has(winner) ? { path: `actions.${key}`, reason } : [];
      }),
    ),
  );
  return [...skipped, ...gaveWay];
}

/**
 * Gives the input the game's defaults under the changes in `text`, and returns what it had to skip. Text that cannot
 * be read throws, and changes nothing.
 */
export function loadBindings<Of extends Definitions>(input: Bindable<Of>, text: string): { skipped: Skipped[] } {
  playerOf(input);
  return { skipped: applyLoad(input, readSave(input, text)) };
}
