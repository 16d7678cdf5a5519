import { anything, list, oneOf, shape, text } from '../core/check/rules.js';
import type { Region } from '../core/controls/bindings.js';
import type { ControlInfo } from '../core/controls/catalog.js';
import type { Route } from '../core/controls/route.js';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import type { Direction } from '../core/kind.js';
import { routesOf } from '../core/kind.js';
import type { ActionBindings } from '../core/mapper/index.js';
import { batch } from './changes.js';
import { asInput, type Bindable } from './owner.js';
import {
  actionOf,
  allActions,
  currentRows,
  defaultRows,
  type Entry,
  entriesOf,
  join,
  type Row,
  type Rows,
  sameRow,
  schemeOf,
  type Target,
  toRow,
  writeRow,
} from './rows.js';

/** A control, and where it is bound. */
export interface Use<Name extends string = string> extends Row<Name> {
  readonly control: string;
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

interface Claim {
  readonly use: Use;
  readonly context: string | undefined;
  readonly routes: readonly Route[];
}

function claimOf({ slot }: ActionBindings, direction: Direction | undefined, entry: Entry): Claim {
  return {
    use: { action: slot.name, ...(direction && { direction }), control: entry.control },
    context: slot.options.context,
    routes: routesOf(slot.definition.type, join(new Map([[direction, [entry]]]))),
  };
}

const claimsOf = (input: Input, rowsOf: (action: ActionBindings) => Rows): Claim[] =>
  allActions(input).flatMap((action) =>
    [...rowsOf(action)].flatMap(([direction, entries]) => entries.map((entry) => claimOf(action, direction, entry))),
  );

// Regions that only meet, as 0.1 + 0.2 meets 0.3, share no point.
const intersect = (a?: Region, b?: Region): boolean =>
  !a || !b || [0, 1].every((i) => Math.min(a[i] + a[i + 2], b[i] + b[i + 2]) - Math.max(a[i], b[i]) > 1e-9);

const sameKey = (a: ControlInfo, b: ControlInfo): boolean => a.name === b.name || a.name === b.modifier;

/** Chords of different lengths do not overlap, because the longer one wins. */
const overlap = (a: Route, b: Route): boolean =>
  a.control.base === b.control.base &&
  (a.signed || b.signed || a.control.sign === b.control.sign) &&
  a.held.length === b.held.length &&
  a.held.every((key) => b.held.some((other) => sameKey(key, other) || sameKey(other, key))) &&
  intersect(a.region, b.region);

function clashTest(input: Input, together: ConflictOptions['together']): (a: Claim, b: Claim) => boolean {
  const declared = oneOf(allActions(input).flatMap(({ slot }) => slot.options.context ?? []));
  const groups = together ?? [input.contexts];
  list(groups, 'together');
  for (const group of groups) {
    list(group, 'list in together');
    for (const context of group) declared(context, 'context');
  }
  const meet = (a?: string, b?: string): boolean =>
    a === undefined || b === undefined || a === b || groups.some((group) => group.includes(a) && group.includes(b));
  return (a, b) =>
    a.routes.some((route) => b.routes.some((other) => overlap(route, other))) &&
    !sameRow(a.use, b.use) &&
    meet(a.context, b.context);
}

/** Every pair of actions or directions that one control would press together. */
export function findConflicts<Of extends Definitions>(
  input: Bindable<Of>,
  options: ConflictOptions<Of> = {},
): Conflict<Of>[] {
  shape({ together: anything })(options, 'conflict options');
  const loose = asInput(input);
  const clash = clashTest(loose, options.together);
  const defaults = new Set(claimsOf(loose, defaultRows).map(({ use }) => JSON.stringify(use)));
  return claimsOf(loose, currentRows).flatMap((a, index, all) =>
    all
      .filter((b, other) => other > index && clash(a, b))
      .map((b) => ({
        between: [a.use, b.use] as const,
        byDefault: defaults.has(JSON.stringify(a.use)) && defaults.has(JSON.stringify(b.use)),
      })),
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

/** Whether the control that one row gives up would serve another. A whole stick cannot take a button. */
export function canSwap(input: Input, from: Row, old: string | undefined, to: Use): boolean {
  const form = ({ action, direction }: Row): unknown =>
    direction ? 'button' : actionOf(input, action).slot.definition.type.takes;
  return old !== undefined && form(from) === form(to) && schemeOf(old) === schemeOf(to.control);
}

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

  const wanted = claimOf(action, row.direction, { control });
  const clash = clashTest(loose, options.together);
  const rivals = claimsOf(loose, currentRows).flatMap((claim) => (clash(wanted, claim) ? claim.use : []));
  if (rivals.length && !resolve) return rivals;
  batch(() => {
    for (const rival of resolve === 'allow' ? [] : rivals) {
      const swaps = resolve === 'swap' && replaces !== control && canSwap(loose, row, replaces, rival);
      substitute(loose, rival, rival.control, swaps ? replaces : undefined);
    }
    substitute(loose, row, replaces, control);
  });
  return rivals;
}
