import type { Definitions } from '../core/definition.js';
import { type Bindable, type PlayerCore, playerOf } from '../core/player/player.js';
import { type Claim, claimOf, claimsIn } from './claims.js';
import { type Entry, type Scheme, same } from './entries.js';
import { batchAround, clash, isPlainInput, neighboursOf } from './rivals.js';
import { allRows, listsIn, rowAt, rowsOf, type Target, writeList } from './rows.js';

const without = (claims: readonly Claim[], others: readonly Claim[]): Claim[] =>
  claims.filter(({ key, control }) => !others.some((other) => other.key === key && other.control === control));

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

  const outside = [player, ...neighboursOf(player)]
    .flatMap((one) => allRows(one))
    .filter((row) => row.player !== player || !Object.hasOwn(target.definitions, row.action));
  for (const list of outside.flatMap(listsIn)) {
    const meets = (claims: readonly Claim[], entry: Entry): boolean =>
      claims.some((own) => clash(own, claimOf(list, entry)));
    const kept = list.entries.filter((entry) => isIn(list.defaults, entry) || !meets(gained, entry));
    // A list that is left empty gets back every default that is free.
    const isStranded = !kept.length && (list.entries.length > 0 || (wholly && isSameHands(list.player)));
    const returns = (entry: Entry): boolean => !meets(now, entry) && (isStranded || meets(freed, entry));
    const defaults = list.defaults.filter((entry) => isIn(kept, entry) || returns(entry));
    if (kept.length === list.entries.length && defaults.every((entry) => isIn(kept, entry))) continue;
    writeList(list, [...defaults, ...kept.filter((entry) => !isIn(defaults, entry))]);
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
  const rows = [target ?? Object.keys(input.definitions)].flat().map((one) => rowAt(input, one as Target));
  const claims = (): Claim[] => rows.flatMap(({ owner }) => rowsOf(player, owner)).flatMap(claimsIn);
  const before = claims();
  batchAround(player, () => {
    for (const row of rows) {
      const { owner } = row;
      if (row.direction || scheme) {
        for (const list of listsIn(row)) if (list.scheme === (scheme ?? list.scheme)) writeList(list, list.defaults);
        continue;
      }
      if (!same(owner.bindings, owner.definition.bindings)) player.rebind(owner, owner.definition.bindings);
      if (Object.keys(owner.changes).length) player.update(owner, { changes: {} });
    }
    const now = claims();
    undoSwaps(input, without(now, before), without(before, now), now, !target || Array.isArray(target));
  });
}
