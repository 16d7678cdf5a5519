import type { Region } from '../core/controls/bindings.js';
import type { ControlInfo } from '../core/controls/catalog.js';
import type { Route } from '../core/controls/route.js';
import { type Direction, routesOf } from '../core/kind.js';
import type { ActionBindings } from '../core/mapper/index.js';
import { defaultRows, type Entry, join, type Row, type Rows, sameRow } from './rows.js';

/** One binding of one action or direction, parsed so that it can be checked for conflicts. */
export interface Claim extends Row {
  readonly control: string;
  readonly context: string | undefined;
  readonly routes: readonly Route[];
  /** The game binds this control here too. */
  readonly byDefault: boolean;
}

export function claimsOf(action: ActionBindings, rows: Rows): Claim[] {
  const { name, options, definition } = action.slot;
  const defaults = defaultRows(action);
  const claimOf = (direction: Direction | undefined, entry: Entry): Claim => ({
    action: name,
    direction,
    control: entry.control,
    context: options.context,
    // Every drag and cursor follows the pointer, and that is no conflict.
    routes: routesOf({ ...definition.type, builtIn: [] }, join(new Map([[direction, [entry]]]))),
    byDefault: !!defaults.get(direction)?.some(({ control }) => control === entry.control),
  });
  return [...rows].flatMap(([direction, entries]) => entries.map((entry) => claimOf(direction, entry)));
}

// Regions that share only a border do not overlap, even with rounding: 0.1 + 0.2 is a little over 0.3.
const intersect = (a?: Region, b?: Region): boolean =>
  !a || !b || [0, 1].every((i) => Math.min(a[i] + a[i + 2], b[i] + b[i + 2]) - Math.max(a[i], b[i]) > 1e-9);

const sameKey = (a: ControlInfo, b: ControlInfo): boolean => a.name === b.name || a.name === b.modifier;

const routeMatches = (a: Route, b: Route): boolean =>
  a.control.base === b.control.base &&
  (a.signed || b.signed || a.control.sign === b.control.sign) &&
  a.held.every((key) => b.held.some((other) => sameKey(key, other) || sameKey(other, key))) &&
  intersect(a.region, b.region);

/** Whether a press of `b` matches `a` too, as one of Shift+Q matches Q. */
export const matchesPressOf = (a: Claim, b: Claim): boolean =>
  a.routes.some((route) => b.routes.some((other) => routeMatches(route, other)));

/** Whether one press would reach both in one input, where the longer of two chords wins. */
export const overlap = (a: Claim, b: Claim): boolean => matchesPressOf(a, b) && matchesPressOf(b, a);

/** Whether these are two rows that can be active at once. `together` lists the contexts that can. */
export function canMeet(a: Claim, b: Claim, together: readonly (readonly string[])[] = []): boolean {
  const [first, second] = [a.context, b.context];
  const meet =
    first === undefined ||
    second === undefined ||
    first === second ||
    together.some((group) => group.includes(first) && group.includes(second));
  return meet && !sameRow(a, b);
}

/** Each default that conflicts with a control that the player has chosen, with that choice. */
export function contestedDefaults(claims: readonly Claim[]): [byGame: Claim, byPlayer: Claim][] {
  const choices = claims.filter(({ byDefault }) => !byDefault);
  return claims.flatMap((claim) => {
    const choice = claim.byDefault && choices.find((other) => canMeet(claim, other) && overlap(claim, other));
    return choice ? [[claim, choice]] : [];
  });
}
