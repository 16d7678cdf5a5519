import { list, type Rule, type Rules, range, refuse, shape, text } from '../check/rules.js';
import type { AxisShape, Region, StickShape } from './bindings.js';
import { type ControlInfo, checkControl, findControl, isButton } from './catalog.js';
import { POINTER } from './names.js';

/** One control of a binding, checked and taken apart. */
export interface Route {
  readonly control: ControlInfo;
  /** The other controls of a chord. */
  readonly held: readonly ControlInfo[];
  readonly region?: Region;
  /** Which of the action's lanes it presses. A route with none carries a level or a motion. */
  readonly lane?: number;
  /** For a level: the lane toward which it pushes, and whether it also pulls the other way. */
  readonly toward?: number;
  readonly signed?: boolean;
  /** The binding's own options. Routes of one binding share this object. */
  readonly shape?: AxisShape & StickShape;
}

export const routeTo = (name: string, lane?: number): Route => ({
  control: checkControl(name, Boolean),
  held: [],
  lane,
});

/** The built-in routes of a kind that follows the pointer. */
export const POINTER_ROUTES: readonly Route[] = [/* @__PURE__ */ routeTo(POINTER)];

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
  const names = long.control.split('+');
  const last = names.pop() as string;
  const held = names.map((name) => checkControl(name, (info) => info.button || info.modifier));
  return { control: checkControl(last, isButton), held, region: long.region, lane };
}

/** The control that a binding names for a whole axis or stick. A button there was meant for one of `directions`. */
export function wholeControl(
  name: string | undefined,
  as: 'axis' | 'stick',
  directions: readonly string[],
): ControlInfo | undefined {
  if (name === undefined) return undefined;
  const info = findControl(name);
  if (info?.button && !info[as] && !info.stick) {
    const form = directions.map((direction) => `${direction}: [...]`).join(', ');
    refuse(`${as} control`, name, `a whole ${as}. Bind buttons as { ${form} }`);
  }
  return checkControl(name, (other) => other[as], `${as} control`);
}

/** Whether `control`, pushed to `side`, is the held part of a chord. `Shift` is the key on either side. */
export const fillsPart = (part: ControlInfo, control: ControlInfo, side: number): boolean =>
  side === part.sign && (control.name === part.base || control.modifier === part.name);

/**
 * Neighbouring regions never both contain a point. One that touches the element's edge also covers what lies beyond it.
 */
export function isInside(point: { readonly x: number; readonly y: number }, region: Region | undefined): boolean {
  for (let i = 0; region && i < 2; i++) {
    const at = i ? point.y : point.x;
    const end = region[i] + region[i + 2];
    if ((at < region[i] && region[i] > 0) || (at >= end && end < 1)) return false;
  }
  return true;
}
