import type { Region } from '../core/controls/bindings.js';
import type { ControlInfo } from '../core/controls/catalog.js';
import type { Route } from '../core/controls/route.js';
import { type Direction, routesOf } from '../core/kind.js';
import type { PlayerAction, PlayerCore } from '../core/player/player.js';
import { currentRows, defaultRows, type Entry, join, listKey, type Row, schemeOf } from './rows.js';

/** One binding of one action or direction, parsed so that it can be checked for conflicts. */
export interface Claim extends Row, Entry {
  readonly player: PlayerCore;
  readonly owner: PlayerAction;
  /** The key of the list that it is in. */
  readonly list: string;
  readonly context: string | undefined;
  readonly routes: readonly Route[];
  /** The game binds this control here too. */
  readonly byDefault: boolean;
}

export function claimOf(
  player: PlayerCore,
  owner: PlayerAction,
  direction: Direction | undefined,
  entry: Entry,
): Claim {
  const { type, options } = owner.definition;
  const row = { action: owner.name, direction };
  const defaults = defaultRows(owner).get(direction) ?? [];
  return {
    ...row,
    player,
    owner,
    control: entry.control,
    region: entry.region,
    list: listKey(row, schemeOf(entry.control)),
    context: options.context,
    // Every drag and cursor follows the pointer, and that is no conflict.
    routes: routesOf({ ...type, builtIn: [] }, join(new Map([[direction, [entry]]]))),
    byDefault: defaults.some(({ control }) => control === entry.control),
  };
}

export const claimsOf = (player: PlayerCore, owner: PlayerAction): Claim[] =>
  [...currentRows(owner)].flatMap(([way, entries]) => entries.map((entry) => claimOf(player, owner, way, entry)));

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
