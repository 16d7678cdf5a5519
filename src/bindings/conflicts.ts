import { anything, list, oneOf, shape, text } from '../core/check/rules.js';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import { batch } from './changes.js';
import { type Claim, claimsOf, clash, overlap } from './claims.js';
import { isSameAction, neighboursOf, shareDevice } from './neighbours.js';
import { asInput, type Bindable, keysOf, ownerOf } from './owner.js';
import {
  actionOf,
  allActions,
  currentRows,
  entriesOf,
  type Row,
  schemeOf,
  type Target,
  toRow,
  writeRow,
} from './rows.js';

/** A control, and where it is bound. */
export interface Use<Name extends string = string> extends Row<Name> {
  readonly control: string;
  /** Only for an action of another input on the same device: that input, or its controls. */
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
  readonly replaces?: string;
  /** `'swap'` gives the others the control that it replaces, `'replace'` unbinds them, `'allow'` leaves them. */
  readonly resolve?: 'swap' | 'replace' | 'allow';
}

/** A claim, and the other input that makes it. */
type Rival = Claim & { readonly input?: Input };

const toUse = ({ action, direction, control, input }: Rival): Use => ({
  action,
  ...(direction && { direction }),
  control,
  ...(input && { input }),
});

/** The input's own claims, and then those of the others on its sources. */
function claimsAround(input: Input): Rival[] {
  const own = allActions(input);
  const others = neighboursOf(input).flatMap((other) =>
    allActions(other).flatMap((action) => {
      if (isSameAction(input, other, action)) return [];
      return claimsOf(action, currentRows(action)).map((claim) => ({ ...claim, input: other }));
    }),
  );
  return [...own.flatMap((action) => claimsOf(action, currentRows(action))), ...others];
}

function clashTest(input: Input, together: ConflictOptions['together']): (own: Claim, rival: Rival) => boolean {
  const owner = ownerOf(input);
  const declared = oneOf(allActions(owner).flatMap(({ slot }) => slot.options.context ?? []));
  const groups = together ?? [owner.contexts];
  list(groups, 'together');
  for (const group of groups) {
    list(group, 'list in together');
    for (const context of group) declared(context, 'context');
  }
  return (own, rival) => {
    if (!rival.input || rival.input === owner) return clash(own, rival, groups);
    // Another input switches its contexts by itself, so any of them may meet any of ours.
    const { custom, device } = own.routes[0].control;
    return overlap(own, rival) && shareDevice(input, rival.input, custom ? undefined : device);
  };
}

/** Every pair of actions or directions that one control would press together, in this input or with another. */
export function findConflicts<Of extends Definitions>(
  input: Bindable<Of>,
  options: ConflictOptions<Of> = {},
): Conflict<Of>[] {
  shape({ together: anything })(options, 'conflict options');
  const loose = asInput(input);
  const clashes = clashTest(loose, options.together);
  return claimsAround(loose).flatMap((a, index, all) =>
    all
      .filter((b, other) => !a.input && other > index && clashes(a, b))
      .map((b) => ({ between: [toUse(a), toUse(b)] as const, byDefault: a.byDefault && b.byDefault })),
  );
}

/** Puts `control` in the place of `old`, or last. With no `control`, it only takes `old` away. */
export function substitute(input: Input, row: Row, old: string | undefined, control?: string): void {
  const entries = entriesOf(input, row);
  const place = entries.findIndex((entry) => entry.control === old);
  if (control === undefined || (control !== old && entries.some((entry) => entry.control === control))) {
    if (place >= 0) entries.splice(place, 1);
  } else if (control !== old || place < 0) {
    // A region belongs to the control that it was made for. A sensitivity and the like belong to the place.
    const { region: _, ...options } = entries[place] ?? {};
    entries[place < 0 ? entries.length : place] = { ...options, control };
  }
  writeRow(input, row, entries);
}

const holderOf = (input: Input, use: Use): Input => asInput(use.input ?? input);

/** Whether the control that one row gives up would serve another. A whole stick cannot take a button. */
export function canSwap(input: Input, from: Row, old: string | undefined, to: Use): boolean {
  const form = (holder: Input, { action, direction }: Row): unknown =>
    direction ? 'button' : actionOf(holder, action).slot.definition.type.takes;
  return (
    old !== undefined && form(input, from) === form(holderOf(input, to), to) && schemeOf(old) === schemeOf(to.control)
  );
}

/** Whether a control taken from `rival` stays taken. If only our half were stored, both would have it after a reload. */
export const canTake = (input: Input, rival: Use): boolean =>
  !keysOf(input).length || keysOf(holderOf(input, rival)).length > 0;

/**
 * Binds one control, and returns the others that it conflicts with. If there are any and `resolve` is not given, it
 * changes nothing, so that the player can be asked.
 */
export function bindControl<Of extends Definitions>(
  input: Bindable<Of>,
  target: Target<Of>,
  control: string,
  options: BindOptions<Of> = {},
): Use<NameOf<Of>>[] {
  shape({ together: anything, replaces: text, resolve: oneOf(['swap', 'replace', 'allow']) })(options, 'bind options');
  text(control, 'control');
  const { replaces, resolve } = options;
  const loose = asInput(input);
  const row = toRow(loose, target);
  const bound = entriesOf(loose, row).map((entry) => entry.control);
  if (replaces !== undefined) oneOf(bound)(replaces, 'control to replace');
  const action = actionOf(loose, row.action);
  oneOf(allActions(loose).flatMap(({ slot }) => (slot.definition.type.routes ? slot.name : [])))(row.action, 'action');

  const [wanted] = claimsOf(action, new Map([[row.direction, [{ control }]]]));
  const clashes = clashTest(loose, options.together);
  const rivals = claimsAround(loose).flatMap((rival) => (clashes(wanted, rival) ? toUse(rival) : []));
  if (rivals.length && !resolve) return rivals;
  batch(() => {
    for (const rival of resolve === 'allow' ? [] : rivals) {
      const swaps = resolve === 'swap' && replaces !== control && canSwap(loose, row, replaces, rival);
      substitute(holderOf(loose, rival), rival, rival.control, swaps ? replaces : undefined);
    }
    substitute(loose, row, replaces, control);
  });
  return rivals;
}
