import type { Definitions } from '../core/definition.js';
import { actionOf } from '../core/player/actions.js';
import { type Bindable, type PlayerCore, playerOf } from '../core/player/player.js';
import { type Claim, claimOf, claimsOf } from './claims.js';
import { batchAround, clash, isPlainInput, neighboursOf } from './rivals.js';
import { canonical, type Entry, listsOf, type Scheme, type Target, toRow, writeList } from './rows.js';

const without = (claims: readonly Claim[], others: readonly Claim[]): Claim[] =>
  claims.filter(({ list, control }) => !others.some((other) => other.list === list && other.control === control));

const isIn = (entries: readonly Entry[], { control }: Entry): boolean =>
  entries.some((entry) => entry.control === control);

/**
 * A swap has two halves. If only ours were undone, one key would press both, so the others give up the defaults that
 * we have taken back (`gained`), and get back their own that we have let go (`freed`). `now` is all that we hold, and
 * `wholly` says that this is "Reset all".
 */
function undoSwaps(target: Bindable, gained: Claim[], freed: Claim[], now: Claim[], wholly: boolean): void {
  const player = playerOf(target);
  // Another input of the same person may have no menu, and nothing else would give it a control again.
  const isSameHands = (other: PlayerCore): boolean =>
    other === player || (isPlainInput(other) && ![...other.actions.keys()].some((name) => player.actions.has(name)));

  for (const other of [player, ...neighboursOf(player)]) {
    const outside = [...other.actions.values()].filter(
      ({ name }) => other !== player || !Object.hasOwn(target.definitions, name),
    );
    for (const list of outside.flatMap(listsOf)) {
      const meets = (claims: readonly Claim[], entry: Entry): boolean =>
        claims.some((own) => clash(own, claimOf(other, list.owner, list.direction, entry)));
      const kept = list.entries.filter((entry) => isIn(list.defaults, entry) || !meets(gained, entry));
      // A list that is left empty gets back every default that is free.
      const isStranded = !kept.length && (list.entries.length > 0 || (wholly && isSameHands(other)));
      const returns = (entry: Entry): boolean => !meets(now, entry) && (isStranded || meets(freed, entry));
      const defaults = list.defaults.filter((entry) => isIn(kept, entry) || returns(entry));
      if (kept.length === list.entries.length && defaults.every((entry) => isIn(kept, entry))) continue;
      writeList(other, list, [...defaults, ...kept.filter((entry) => !isIn(defaults, entry))]);
    }
  }
}

/**
 * Puts a direction, an action with its settings, a list of those, or with no target everything, back to the game's
 * defaults. With a `scheme`, it resets only the target's own controls of that scheme.
 */
export function resetBindings<Of extends Definitions>(
  input: Bindable<Of>,
  target?: Target<Of> | readonly Target<Of>[],
  scheme?: Scheme,
): void {
  const player = playerOf(input);
  const rows = [target ?? Object.keys(input.definitions)].flat().map((one) => toRow(input, one as Target));
  const claims = (): Claim[] => rows.flatMap((row) => claimsOf(player, actionOf(input, row.action)));
  const before = claims();
  batchAround(player, () => {
    for (const row of rows) {
      const action = actionOf(input, row.action);
      const { bindings } = action.definition;
      if (row.direction || scheme) {
        for (const list of listsOf(action)) {
          if (list.direction === row.direction && list.scheme === (scheme ?? list.scheme)) {
            writeList(player, list, list.defaults);
          }
        }
        continue;
      }
      if (canonical(action.bindings) !== canonical(bindings)) player.rebind(action, bindings);
      if (Object.keys(action.changes).length) player.update(action, { changes: {} });
    }
    const now = claims();
    undoSwaps(input, without(now, before), without(before, now), now, !target || Array.isArray(target));
  });
}
