import { ofType, type Rule, range, refuse, shape } from '../../core/check/rules.js';
import type { Layout } from '../../core/snapshot/layout.js';
import type { Options } from '../../core/snapshot/slot.js';

/** Both ends are included. Durations are in milliseconds. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

/** A range, one value, a list of alternatives, or for `repeat` one of those for each part. */
export type Allowed = Range | string | boolean | readonly Allowed[] | { readonly [part: string]: Allowed };

/** By action, and then by setting. */
export type AllowedSettings = Readonly<Record<string, Readonly<Record<string, Allowed | undefined>> | undefined>>;

const isRange = (allowed: object): allowed is Range => 'min' in allowed || 'max' in allowed;

export const rangeRule: Rule = (value, name) => {
  shape({ min: range(0, Infinity), max: range((value as Range)?.min, Infinity) }, 'min', 'max')(value, name);
};

const allowedRule: Rule = (value, name) => {
  if (typeof value === 'string' || typeof value === 'boolean') return;
  // `[50, 300]` looks like a range, and would be two alternatives.
  if (typeof value === 'number') refuse(name, value, 'a range. Write { min, max }');
  ofType('object')(value, name);
  if (Array.isArray(value)) for (const item of value) allowedRule(item, name);
  else if (isRange(value as object)) rangeRule(value, name);
  else shape({ delay: allowedRule, interval: allowedRule })(value, name);
};

export function checkAllowed(allowed: AllowedSettings, { slots }: Layout): void {
  const rulesOf = (settings = {}): Rule =>
    shape(Object.fromEntries(Object.keys(settings).map((key) => [key, allowedRule])));
  shape(Object.fromEntries(slots.map(({ name, definition }) => [name, rulesOf(definition.type.settings)])))(
    allowed,
    'settings',
  );
}

export const REFUSED = Symbol();

/**
 * The setting to play with, or `REFUSED`, when the file has `value` and the game has `own`. A file leaves out what is
 * false.
 */
export function admit(allowed: Allowed, value: unknown, own: unknown, tickRate: number): unknown {
  if (JSON.stringify(value ?? false) === JSON.stringify(own ?? false)) return own;
  if (typeof allowed !== 'object') return allowed === (value ?? false) ? allowed : REFUSED;
  if (Array.isArray(allowed)) {
    return allowed.map((other) => admit(other, value, own, tickRate)).find((found) => found !== REFUSED) ?? REFUSED;
  }
  if (isRange(allowed)) {
    const amount = typeof value === 'number' ? value : ((value as { ticks: number })?.ticks * 1000) / tickRate;
    return amount >= allowed.min && amount <= allowed.max ? value : REFUSED;
  }
  if (!value || typeof value !== 'object') return REFUSED;
  const parts = Object.entries(value).map(([part, given]) => {
    const [rule, ours] = [allowed, own].map((from) => (from as Options | undefined)?.[part]);
    return [part, rule === undefined ? (ours ?? REFUSED) : admit(rule as Allowed, given, ours, tickRate)];
  });
  return parts.some(([, found]) => found === REFUSED) ? REFUSED : Object.fromEntries(parts);
}
