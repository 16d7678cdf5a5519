import { inputsOf } from '../../bindings/owner.js';
import { actionOf, allActions } from '../../bindings/rows.js';
import { onlySideOf, wayOf } from '../../bindings/wording.js';
import { anything, flag, refuse, shape, text } from '../../core/check/rules.js';
import type { Definitions, NameOf } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import { routesOf } from '../../core/kind.js';
import type { ActionBindings } from '../../core/mapper/index.js';
import type { LaneTarget } from './presser.js';

/** A stick or an axis by name, or axes for `x` and `y` and buttons for single directions. */
type Steering<Name> = Name | { readonly [Part in 'x' | 'y' | 'left' | 'right' | 'up' | 'down']?: Name };

/** One on-screen control. An action's name alone gives a button for a button, and a stick for a stick or an axis. */
export type Widget<Of extends Definitions = Definitions> =
  | NameOf<Of>
  | { readonly stick: Steering<NameOf<Of>>; readonly floating?: boolean }
  | { readonly dpad: Steering<NameOf<Of>>; readonly diagonals?: boolean };

/** In the order of a stick's lanes. */
export const WAYS = ['left', 'right', 'up', 'down'] as const;

/** A widget, checked against the input. */
export interface WidgetPlan {
  /** Stays the same from one drawing to the next. */
  readonly key: string;
  readonly kind: 'button' | 'stick' | 'dpad';
  readonly floating?: boolean;
  readonly diagonals?: boolean;
  /** A button's one target, or one for each of `WAYS`. */
  readonly targets: readonly (LaneTarget | undefined)[];
}

const targetsOfAction = (action: ActionBindings): LaneTarget[] =>
  Array.from({ length: action.slot.lanes }, (_, lane) => ({ action, lane }));
const isButton = (action: ActionBindings): boolean => action.slot.lanes === 1 || !!onlySideOf(action);
const buttonTarget = (action: ActionBindings): LaneTarget => ({
  action,
  lane: onlySideOf(action) === 'positive' ? 1 : 0,
});

function targetsOf(input: Input, steering: Steering<string>): WidgetPlan['targets'] {
  function take(name: string | undefined, lanes: number, expected: string): LaneTarget[] {
    if (name === undefined) return [];
    const action = actionOf(input, name);
    if (lanes === 1 && isButton(action)) return [buttonTarget(action)];
    if (action.slot.lanes !== lanes) refuse('action to steer', name, expected);
    return targetsOfAction(action);
  }
  if (typeof steering === 'string') {
    const action = actionOf(input, steering);
    if (action.slot.lanes !== 2) return take(steering, 4, 'a stick or an axis');
    const [negative, positive] = take(steering, 2, 'an axis');
    const way = wayOf(action, 'negative');
    const targets = way === 'right' || way === 'down' ? [positive, negative] : [negative, positive];
    return way === 'up' || way === 'down' ? [undefined, undefined, ...targets] : targets;
  }
  shape({ x: text, y: text, left: text, right: text, up: text, down: text })(steering, 'widget');
  const axes = [take(steering.x, 2, 'an axis'), take(steering.y, 2, 'an axis')];
  return WAYS.map((way, index) => take(steering[way], 1, 'a button')[0] ?? axes[index >> 1][index & 1]);
}

export function planOf(input: Input, widget: Widget): WidgetPlan {
  const key = JSON.stringify(widget);
  if (typeof widget === 'string') {
    const action = actionOf(input, widget);
    if (!action.slot.lanes) refuse('widget', widget, 'a button, an axis or a stick');
    if (isButton(action)) return { key, kind: 'button', targets: [buttonTarget(action)] };
    return { key, kind: 'stick', targets: targetsOf(input, widget) };
  }
  shape({ stick: anything, floating: flag, dpad: anything, diagonals: flag })(widget, 'widget');
  return 'dpad' in widget
    ? { key, kind: 'dpad', diagonals: widget.diagonals ?? true, targets: targetsOf(input, widget.dpad) }
    : { key, kind: 'stick', floating: widget.floating, targets: targetsOf(input, widget.stick) };
}

/** Controls have no contexts of their own, so an action is on while it is active in any of their inputs. */
const isOn = (owner: Input, { slot: { name } }: ActionBindings): boolean =>
  inputsOf(owner).some((input) => Object.hasOwn(input.definitions, name) && actionOf(input, name).active);

/** The widget with only the targets whose actions are on, or nothing if none is. */
export function livePlanOf(input: Input, widget: Widget): WidgetPlan[] {
  const plan = planOf(input, widget);
  const targets = plan.targets.map((target) => (target && isOn(input, target.action) ? target : undefined));
  return targets.some(Boolean) ? [{ ...plan, targets }] : [];
}

/**
 * A drag, or an action that is bound only to touches or screen regions, is played on the game itself and needs no
 * widget.
 */
function needsWidget({ slot: { definition, lanes } }: ActionBindings): boolean {
  const routes = routesOf(definition.type, definition.bindings);
  const isTouch = routes.length && routes.every((route) => route.region || route.control.device === 'touch');
  return lanes > 0 && !isTouch && !definition.type.exclusive;
}

/** More would cover the game. */
const MOST_BUTTONS = 6;

/** The first stick or axis goes under the left thumb; the buttons and a second one go under the right. */
export function generateSides(input: Input, placed: readonly Widget[]): [Widget[], Widget[]] {
  const live = allActions(input).filter(
    (action) => needsWidget(action) && isOn(input, action) && !placed.includes(action.slot.name),
  );
  const names = (wanted: (action: ActionBindings) => boolean): string[] =>
    live.filter(wanted).map(({ slot }) => slot.name);
  const steering = names((action) => !isButton(action));
  const buttons = names(isButton);
  return [steering.slice(0, 1), [...steering.slice(1, 2), ...buttons.slice(0, MOST_BUTTONS)]];
}
