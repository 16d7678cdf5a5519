import { list, oneOf, type Rule, type Rules, range, refuse, shape, text } from '../check/rules.js';
import type { AxisShape, Region, StickShape } from './bindings.js';
import { BUTTONS, MODIFIERS } from './names.js';

/** One control of a binding, checked and taken apart. */
export interface Route {
  readonly control: string;
  /** The other controls of a chord. */
  readonly held: readonly string[];
  /** -1 when the route takes the negative half of an axis, else 1. */
  readonly sign: number;
  readonly region?: Region;
  /** Which of the action's lanes it presses. A route with none carries a level or a motion. */
  readonly lane?: number;
  /** For a level: the lane toward which it pushes, and whether it also pulls the other way. */
  readonly toward?: number;
  readonly signed?: boolean;
  /** The binding's own options. Routes of one binding share this object. */
  readonly shape?: AxisShape & StickShape;
}

export const region: Rule = (value, name) => {
  list(value, name);
  const parts = value as unknown[];
  if (parts.length !== 4) refuse(name, value, '[x, y, width, height]');
  for (const part of parts) range(0, 1)(part, name);
};

/** A binding in its long form, where a bare name is short for `{ control }`. */
export function expand<Long>(binding: unknown, rules: Rules, ...required: string[]): Long {
  const long = typeof binding === 'string' ? { control: binding } : binding;
  shape({ control: text, ...rules }, ...required)(long, 'binding');
  return { ...(long as Long) };
}

export function buttonRoute(binding: unknown, lane: number): Route {
  const long = expand<{ control: string; region?: Region }>(binding, { region }, 'control');
  const held = long.control.split('+');
  const last = held.pop() as string;
  for (const name of held) oneOf([...MODIFIERS, ...BUTTONS])(name, 'control');
  oneOf(BUTTONS)(last, 'control');

  // A stick's direction is half of one of its axes, so a context that binds it hides the axis.
  const [, axis, half] = /(.+?)(Stick.+|Plus|(?<=\d)Minus)/.exec(last) ?? [];
  const control = half ? axis + (/Up|Down/.test(half) ? 'Y' : /Stick/.test(half) ? 'X' : '') : last;
  return { control, held, sign: /Up|Left|Minus/.test(half) ? -1 : 1, region: long.region, lane };
}
