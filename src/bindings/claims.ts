import type { Region } from '../core/controls/bindings.js';
import type { ControlInfo } from '../core/controls/catalog.js';
import type { Route } from '../core/controls/route.js';
import { type Entry, routesOfEntry, schemeOf } from './entries.js';
import { type BoundRow, type List, listIn } from './rows.js';

/** One control of a list, parsed so that it can be checked for conflicts. */
export interface Claim extends List, Entry {
  readonly routes: readonly Route[];
  /** The game binds this control here too. */
  readonly byDefault: boolean;
}

export const claimOf = (row: BoundRow, entry: Entry): Claim => ({
  ...listIn(row, schemeOf(entry.control)),
  control: entry.control,
  region: entry.region,
  routes: routesOfEntry(row.owner.definition.type, row.direction, entry),
  byDefault: row.defaults.some(({ control }) => control === entry.control),
});

export const claimsIn = (row: BoundRow): Claim[] => row.entries.map((entry) => claimOf(row, entry));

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

/** Whether one press would reach both for one player, where the longer of two chords wins. */
export const overlap = (a: Claim, b: Claim): boolean => matchesPressOf(a, b) && matchesPressOf(b, a);
