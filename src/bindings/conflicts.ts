import { anything, list, oneOf, shape, text } from '../core/check/rules.js';
import { findControl } from '../core/controls/catalog.js';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import { actionOf, allActions } from '../core/player/actions.js';
import { canPress } from '../core/player/devices.js';
import { type Bindable, type PlayerAction, type PlayerCore, playerOf } from '../core/player/player.js';
import { type Claim, claimOf } from './claims.js';
import { batchAround, claimsAround, clash, type Together } from './rivals.js';
import {
  canonical,
  currentRows,
  type Entry,
  mainControl,
  type Row,
  schemeOf,
  type Target,
  toEntry,
  toRow,
  writeRow,
} from './rows.js';
import { findSaveState } from './save-state.js';

/** A control, and where it is bound. */
export interface Use<Name extends string = string> extends Row<Name> {
  readonly control: string;
  /** Only for an action that the target lacks: the controls or the input that has it. */
  readonly input?: Bindable;
}

export interface Conflict<Of extends Definitions = Definitions> {
  readonly between: readonly [Use<NameOf<Of>>, Use<NameOf<Of>>];
  /** The game's defaults have this conflict too. */
  readonly byDefault: boolean;
}

export interface ConflictOptions<Of extends Definitions = Definitions> {
  /** Lists of contexts that can be active at once. Default: those that are active now. */
  readonly together?: readonly (readonly ContextOf<Of>[])[];
}

export interface BindOptions<Of extends Definitions = Definitions> extends ConflictOptions<Of> {
  /** The control whose place it takes. With none, it is added. */
  readonly replaces?: string | Entry;
  /** `'swap'` gives the others the control that it replaces, `'replace'` unbinds them, `'allow'` leaves them. */
  readonly resolve?: 'swap' | 'replace' | 'allow';
}

const isOwn = (input: Bindable, { player, action }: Claim): boolean =>
  player === playerOf(input) && Object.hasOwn(input.definitions, action);

const toUse = (input: Bindable, claim: Claim): Use => ({
  action: claim.action,
  ...(claim.direction && { direction: claim.direction }),
  control: claim.control,
  ...(!isOwn(input, claim) && { input: claim.player.handle }),
});

function checkTogether({ actions }: PlayerCore, together: Together = []): void {
  const declared = oneOf([...actions.values()].flatMap(({ definition }) => definition.options.context ?? []));
  list(together, 'together');
  for (const group of together) {
    list(group, 'list in together');
    for (const context of group) declared(context, 'context');
  }
}

/** Every pair of actions or directions that one control would press together, for this player or with another. */
export function findConflicts<Of extends Definitions>(
  input: Bindable<Of>,
  options: ConflictOptions<Of> = {},
): Conflict<Of>[] {
  shape({ together: anything })(options, 'conflict options');
  checkTogether(playerOf(input), options.together);
  const claims = claimsAround(playerOf(input));
  const own = claims.filter((claim) => isOwn(input, claim));
  const others = claims.filter((claim) => !own.includes(claim));
  return own.flatMap((a, index) =>
    [...own.slice(index + 1), ...others]
      .filter((b) => clash(a, b, options.together))
      .map((b) => ({ between: [toUse(input, a), toUse(input, b)] as const, byDefault: a.byDefault && b.byDefault })),
  );
}

/** A row may hold one control twice, in two regions. */
const sameEntry = (a: Entry, b: Entry | undefined): boolean =>
  a.control === b?.control && canonical(a.region) === canonical(b.region);

/** A name alone stands for that control in any region. */
const findEntry = (entries: readonly Entry[], wanted: string | Entry | undefined): Entry | undefined =>
  entries.find((entry) => (typeof wanted === 'string' ? entry.control === wanted : sameEntry(entry, wanted)));

/** Puts `entry` in the place of `old`, or last. With no `entry`, it only takes `old` away. */
function substitute(input: Bindable, row: Row, old: Entry | undefined, entry?: Entry): void {
  const action = actionOf(input, row.action);
  const entries = currentRows(action).get(row.direction) ?? [];
  const place = entries.findIndex((one) => sameEntry(one, old));
  const isNew = entry && !entries.some((one) => sameEntry(one, entry));
  if (isNew) {
    // The new control inherits options such as sensitivity from the old one, but not its screen region.
    const { region: _, ...options } = entries[place] ?? {};
    entries[place < 0 ? entries.length : place] = { ...options, ...entry };
  } else if (place >= 0 && !sameEntry(entries[place], entry)) {
    entries.splice(place, 1);
  }
  writeRow(playerOf(input), action, row.direction, entries);
}

/** The entry for `control` when it replaces `old`. It keeps the screen region if both are on the same device. */
function inPlaceOf(old: Entry | undefined, control: string): Entry {
  const deviceOf = (chord: string): unknown => findControl(mainControl(chord))?.device;
  return old?.region && deviceOf(old.control) === deviceOf(control) ? { control, region: old.region } : { control };
}

/** Whether a swap is possible: the old control must fit the other action, as a button does not fit a whole stick. */
function canSwap(input: Bindable, from: Row, old: string | undefined, to: Use): boolean {
  const form = (holder: Bindable, { action, direction }: Row): unknown =>
    direction ? 'button' : actionOf(holder, action).definition.type.takes;
  return (
    old !== undefined && form(input, from) === form(to.input ?? input, to) && schemeOf(old) === schemeOf(to.control)
  );
}

const isKept = (input: Bindable): boolean => !!findSaveState(playerOf(input))?.keepers.length;

/** Whether a control may be taken from a rival. If we are saved and it is not, both would have it after a reload. */
const canTake = (input: Bindable, rival: Use): boolean => !isKept(input) || isKept(rival.input ?? input);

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
  shape({ together: anything, replaces: anything, resolve: oneOf(['swap', 'replace', 'allow']) })(
    options,
    'bind options',
  );
  text(toEntry(control)?.control, 'control');
  const { replaces } = options;
  const row = toRow(input, target);
  const entries = currentRows(actionOf(input, row.action)).get(row.direction) ?? [];
  if (replaces !== undefined)
    oneOf(entries.map((entry) => entry.control))(toEntry(replaces)?.control, 'control to replace');
  const isBindable = ({ definition }: PlayerAction): unknown => definition.type.routes;
  oneOf(
    allActions(input)
      .filter(isBindable)
      .map(({ name }) => name),
  )(row.action, 'action');

  // A control that the row has already stays as it is, with its region.
  const entry = findEntry(entries, control) ?? toEntry(control);
  return bindEntry(input, row, entry, { ...options, replaces: findEntry(entries, replaces) });
}

/** Takes one control from an action or a direction. */
export function unbindControl<Of extends Definitions>(
  input: Bindable<Of>,
  target: Target<Of>,
  control: string | Entry,
): void {
  const row = toRow(input, target);
  text(toEntry(control)?.control, 'control');
  substitute(input, row, findEntry(currentRows(actionOf(input, row.action)).get(row.direction) ?? [], control));
}

/** The values of `resolve` that suit these `rivals`, which `bindControl` gave for the target and `replaces`. */
export function waysToResolve<Of extends Definitions>(
  input: Bindable<Of>,
  target: Target<Of>,
  rivals: readonly Use[],
  replaces?: string | Entry,
): NonNullable<BindOptions['resolve']>[] {
  const row = toRow(input, target);
  list(rivals, 'rivals');
  const old = toEntry(replaces)?.control;
  const suits = (rival: Use): boolean =>
    old !== rival.control && canSwap(input, row, old, rival) && canPress(rival.input ?? input, old);
  if (!rivals.every((rival) => canTake(input, rival))) return ['allow'];
  return rivals.every(suits) ? ['swap', 'replace', 'allow'] : ['replace', 'allow'];
}

/** `bindControl`, for a control that may have a region. */
function bindEntry(
  input: Bindable,
  row: Row,
  entry: Entry,
  { replaces, resolve, together }: Omit<BindOptions, 'replaces'> & { readonly replaces?: Entry },
): Use[] {
  const player = playerOf(input);
  checkTogether(player, together);
  const wanted = claimOf(player, actionOf(input, row.action), row.direction, entry);
  const rivals = claimsAround(player).filter((rival) => clash(wanted, rival, together));
  const uses = rivals.map((rival) => toUse(input, rival));
  if (rivals.length && !resolve) return uses;
  const given = resolve === 'swap' && replaces?.control !== entry.control ? replaces?.control : undefined;
  batchAround(player, () => {
    for (const [index, rival] of (resolve === 'allow' ? [] : rivals).entries()) {
      const swaps = given !== undefined && canSwap(input, row, given, uses[index]);
      substitute(rival.player.handle, rival, rival, swaps ? inPlaceOf(rival, given) : undefined);
    }
    substitute(input, row, replaces, entry);
  });
  return uses;
}
