import { anything, list, oneOf, shape, text } from '../core/check/rules.js';
import type { Definitions, NameOf } from '../core/definition.js';
import { allActions } from '../core/player/actions.js';
import { canPress } from '../core/player/devices.js';
import { type Bindable, playerOf } from '../core/player/player.js';
import { claimOf } from './claims.js';
import { type ConflictOptions, togetherRule, toUse, type Use } from './conflicts.js';
import { deviceKindOf, type Entry, same, schemeOf, toEntry } from './entries.js';
import { batchAround, claimsAround, clash } from './rivals.js';
import { type BoundRow, editRow, rowAt, type Target } from './rows.js';
import { findSaveState } from './save-state.js';

export interface BindOptions<Of extends Definitions = Definitions> extends ConflictOptions<Of> {
  /** The control whose place it takes. With none, it is added. */
  readonly replaces?: string | Entry;
  /** `'swap'` gives the others the control that it replaces, `'replace'` unbinds them, `'allow'` leaves them. */
  readonly resolve?: 'swap' | 'replace' | 'allow';
}

/** A row may hold one control twice, in two regions. */
const sameEntry = (a: Entry, b: Entry | undefined): boolean => a.control === b?.control && same(a.region, b.region);

/** A name alone stands for that control in any region. */
const findEntry = (entries: readonly Entry[], wanted: string | Entry | undefined): Entry | undefined =>
  entries.find((entry) => (typeof wanted === 'string' ? entry.control === wanted : sameEntry(entry, wanted)));

/** Puts `entry` in the place of `old`, or last. With no `entry`, it only takes `old` away. */
function substitute(row: BoundRow, old: Entry | undefined, entry?: Entry): void {
  editRow(row, ({ entries: [...entries] }) => {
    const place = entries.findIndex((one) => sameEntry(one, old));
    if (entry && !findEntry(entries, entry)) {
      // The new control inherits options such as sensitivity from the old one, but not its screen region.
      const { region: _, ...options } = entries[place] ?? {};
      entries[place < 0 ? entries.length : place] = { ...options, ...entry };
    } else if (place >= 0 && !sameEntry(entries[place], entry)) {
      entries.splice(place, 1);
    }
    return entries;
  });
}

/** The entry for `control` when it replaces `old`. It keeps the screen region if both are on the same device. */
const inPlaceOf = (old: Entry, control: string): Entry =>
  old.region && deviceKindOf(old.control) === deviceKindOf(control) ? { control, region: old.region } : { control };

/** Whether a swap is possible: the old control must fit the other action, as a button does not fit a whole stick. */
function canSwap(from: BoundRow, old: string | undefined, to: BoundRow, control: string): old is string {
  const takes = ({ owner, direction }: BoundRow): unknown => (direction ? 'button' : owner.definition.type.takes);
  return !!old && takes(from) === takes(to) && schemeOf(old) === schemeOf(control);
}

/**
 * Binds one control, and returns the others that it conflicts with. If there are any and `resolve` is not given, it
 * changes nothing, so that the player can be asked.
 */
export function bindControl<Of extends Definitions>(
  input: Bindable<Of>,
  target: Target<Of>,
  control: string | Entry,
  options: BindOptions<Of> = {},
): Use<NameOf<Of>>[] {
  const player = playerOf(input);
  const rules = { together: togetherRule(player), replaces: anything, resolve: oneOf(['swap', 'replace', 'allow']) };
  shape(rules)(options, 'bind options');
  text(toEntry(control)?.control, 'control');
  const { replaces, resolve, together } = options;
  const row = rowAt(input, target);
  const bound = row.entries.map((entry) => entry.control);
  if (replaces !== undefined) oneOf(bound)(toEntry(replaces)?.control, 'control to replace');
  const bindable = allActions(input).flatMap(({ name, definition }) => (definition.type.routes ? name : []));
  oneOf(bindable)(row.action, 'action');

  // A control that the row has already stays as it is, with its region.
  const entry = findEntry(row.entries, control) ?? toEntry(control);
  const old = findEntry(row.entries, replaces);
  const wanted = claimOf(row, entry);
  const rivals = claimsAround(player).filter((rival) => clash(wanted, rival, together));
  const uses = rivals.map((rival) => toUse(input, rival));
  if (rivals.length && !resolve) return uses;

  const given = resolve === 'swap' && old?.control !== entry.control ? old?.control : undefined;
  batchAround(player, () => {
    for (const rival of resolve === 'allow' ? [] : rivals) {
      substitute(rival, rival, canSwap(row, given, rival, rival.control) ? inPlaceOf(rival, given) : undefined);
    }
    substitute(row, old, entry);
  });
  return uses;
}

/** Takes one control from an action or a direction. */
export function unbindControl<Of extends Definitions>(
  input: Bindable<Of>,
  target: Target<Of>,
  control: string | Entry,
): void {
  const row = rowAt(input, target);
  text(toEntry(control)?.control, 'control');
  substitute(row, findEntry(row.entries, control));
}

const isKept = (input: Bindable): boolean => !!findSaveState(playerOf(input))?.inStep.size;

/** The values of `resolve` that suit these `rivals`, which `bindControl` gave for the target and `replaces`. */
export function waysToResolve<Of extends Definitions>(
  input: Bindable<Of>,
  target: Target<Of>,
  rivals: readonly Use[],
  replaces?: string | Entry,
): NonNullable<BindOptions['resolve']>[] {
  const row = rowAt(input, target);
  list(rivals, 'rivals');
  // If our bindings are saved and a rival's are not, both would have the control after a reload.
  if (isKept(input) && !rivals.every((rival) => isKept(rival.input ?? input))) return ['allow'];
  const old = toEntry(replaces)?.control;
  const takesOld = ({ input: holder = input, action, direction, control }: Use): boolean =>
    old !== control && canSwap(row, old, rowAt(holder, { action, direction }), control) && canPress(holder, old);
  return rivals.every(takesOld) ? ['swap', 'replace', 'allow'] : ['replace', 'allow'];
}
