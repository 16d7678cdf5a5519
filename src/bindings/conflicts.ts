import { anything, list, oneOf, shape, text } from '../core/check/rules.js';
import { findControl } from '../core/controls/catalog.js';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import { batch } from './changes.js';
import { type Claim, canMeet, claimsOf, matchesPressOf, overlap } from './claims.js';
import { isSameAction, neighboursOf, shareDevice } from './neighbours.js';
import { asInput, type Bindable, inputsOf, keysOf, ownerOf } from './owner.js';
import {
  actionOf,
  allActions,
  canonical,
  currentRows,
  type Entry,
  entriesOf,
  mainControl,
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

/** A binding that may conflict. It has `input` if it belongs to another input. */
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

/**
 * Whether a binding conflicts with one of another input. That input switches its contexts by itself, so any of them may
 * meet any of ours, and it knows nothing of our longer chords.
 */
export function clashesAcross(input: Input, own: Claim, other: Input, rival: Claim): boolean {
  const { custom, device } = own.routes[0].control;
  const bothFire = matchesPressOf(own, rival) || matchesPressOf(rival, own);
  return bothFire && shareDevice(input, other, custom ? undefined : device);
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
  /** Among the inputs of controls, the shorter chord still fires in one that lacks the longer. */
  const firesAlongside = (shorter: Claim, longer: Claim): boolean =>
    matchesPressOf(shorter, longer) &&
    inputsOf(owner).some(
      ({ definitions }) => Object.hasOwn(definitions, shorter.action) && !Object.hasOwn(definitions, longer.action),
    );
  return (own, rival) => {
    if (rival.input && rival.input !== owner) return clashesAcross(input, own, rival.input, rival);
    return (
      canMeet(own, rival, groups) && (overlap(own, rival) || firesAlongside(own, rival) || firesAlongside(rival, own))
    );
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

/** A row may hold one control twice, in two regions. */
const sameEntry = (a: Entry, b: Entry | undefined): boolean =>
  a.control === b?.control && canonical(a.region) === canonical(b.region);

/** Puts `entry` in the place of `old`, or last. With no `entry`, it only takes `old` away. */
export function substitute(input: Input, row: Row, old: Entry | undefined, entry?: Entry): void {
  const entries = entriesOf(input, row);
  const place = entries.findIndex((one) => sameEntry(one, old));
  const isNew = entry && !entries.some((one) => sameEntry(one, entry));
  if (isNew) {
    // The new control inherits options such as sensitivity from the old one, but not its screen region.
    const { region: _, ...options } = entries[place] ?? {};
    entries[place < 0 ? entries.length : place] = { ...options, ...entry };
  } else if (place >= 0 && !sameEntry(entries[place], entry)) {
    entries.splice(place, 1);
  }
  writeRow(input, row, entries);
}

/** The entry for `control` when it replaces `old`. It keeps the screen region if both are on the same device. */
export function inPlaceOf(old: Entry | undefined, control: string): Entry {
  const deviceOf = (chord: string): unknown => findControl(mainControl(chord))?.device;
  return old?.region && deviceOf(old.control) === deviceOf(control) ? { control, region: old.region } : { control };
}

const holderOf = (input: Input, use: Use): Input => asInput(use.input ?? input);

/** Whether a swap is possible: the old control must fit the other action, as a button does not fit a whole stick. */
export function canSwap(input: Input, from: Row, old: string | undefined, to: Use): boolean {
  const form = (holder: Input, { action, direction }: Row): unknown =>
    direction ? 'button' : actionOf(holder, action).slot.definition.type.takes;
  return (
    old !== undefined && form(input, from) === form(holderOf(input, to), to) && schemeOf(old) === schemeOf(to.control)
  );
}

/**
 * Whether a control may be taken from another input. If our bindings are saved and its are not, both would have the
 * control after a reload.
 */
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
  const { replaces } = options;
  const loose = asInput(input);
  const row = toRow(loose, target);
  const bound = entriesOf(loose, row).map((entry) => entry.control);
  if (replaces !== undefined) oneOf(bound)(replaces, 'control to replace');
  oneOf(allActions(loose).flatMap(({ slot }) => (slot.definition.type.routes ? slot.name : [])))(row.action, 'action');

  // A control that the row has already stays as it is, with its region.
  const find = (name?: string): Entry | undefined => entriesOf(loose, row).find((entry) => entry.control === name);
  return bindEntry(loose, row, find(control) ?? { control }, { ...options, replaces: find(replaces) });
}

/** `bindControl`, for a control that may have a region. */
export function bindEntry(
  input: Input,
  row: Row,
  entry: Entry,
  { replaces, resolve, together }: Omit<BindOptions, 'replaces'> & { readonly replaces?: Entry },
): Use[] {
  const [wanted] = claimsOf(actionOf(input, row.action), new Map([[row.direction, [entry]]]));
  const clashes = clashTest(input, together);
  const rivals = claimsAround(input).filter((rival) => clashes(wanted, rival));
  if (rivals.length && !resolve) return rivals.map(toUse);
  const given = resolve === 'swap' && replaces?.control !== entry.control ? replaces?.control : undefined;
  batch(() => {
    for (const rival of resolve === 'allow' ? [] : rivals) {
      const lost = { control: rival.control, region: rival.routes[0].region };
      const swaps = given !== undefined && canSwap(input, row, given, rival);
      substitute(holderOf(input, rival), rival, lost, swaps ? inPlaceOf(lost, given) : undefined);
    }
    substitute(input, row, replaces, entry);
  });
  return rivals.map(toUse);
}
