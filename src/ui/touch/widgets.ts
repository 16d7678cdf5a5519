import { waysOf } from '../../bindings/index.js';
import { anything, flag, refuse, shape, text } from '../../core/check/rules.js';
import { routesOf } from '../../core/kind.js';
import { actionOf, allActions } from '../../core/player/actions.js';
import { isLive } from '../../core/player/live.js';
import type { Bindable, PlayerAction } from '../../core/player/player.js';
import type { Steerable, Widget } from './options.js';
import type { LaneTarget } from './presser.js';

/** In the order of a stick's lanes. */
export const WAYS = ['left', 'right', 'up', 'down'] as const;

/** A widget, checked against the input. */
export interface WidgetPlan {
  /** Stays the same from one drawing to the next. */
  readonly key: string;
  readonly kind: 'button' | 'stick' | 'dpad';
  readonly floating?: boolean;
  readonly diagonals?: boolean;
  /** A button's one target, or one for each of `WAYS` and then the button that a stick holds. */
  readonly targets: readonly (LaneTarget | undefined)[];
}

/** What a finger can push of an action: one target for a button, two for an axis and four for a stick. */
function targetsOfAction(input: Bindable, name: string): LaneTarget[] {
  const action = actionOf(input, name);
  const { shape, directions = [] } = action.definition.type;
  if (shape === 'button') return [{ action, lane: 0 }];
  const offered = waysOf(input, name);
  return directions.flatMap((direction, lane) => (offered.has(direction) ? { action, lane } : []));
}

const EXPECTED: Record<number, string> = { 1: 'a button', 2: 'an axis', 4: 'a stick or an axis' };

function take(input: Bindable, name: string | undefined, count: number): (LaneTarget | undefined)[] {
  if (name === undefined) return [];
  const targets = targetsOfAction(input, name);
  // An axis that is bound on one side only can be a button, and can still be an axis.
  if (count === 2 && targets[0]?.action.definition.type.shape === 'axis')
    return [0, 1].map((lane) => ({ ...targets[0], lane }));
  return targets.length === count ? targets : refuse('action to steer', name, EXPECTED[count]);
}

function targetsOf(input: Bindable, steering: Steerable<string>): WidgetPlan['targets'] {
  if (typeof steering === 'string') {
    if (actionOf(input, steering).definition.type.shape !== 'axis') return take(input, steering, 4);
    const targets = take(input, steering, 2);
    const way = waysOf(input, steering).get('negative');
    if (way === 'right' || way === 'down') targets.reverse();
    return way === 'up' || way === 'down' ? [undefined, undefined, ...targets] : targets;
  }
  shape({ x: text, y: text, left: text, right: text, up: text, down: text })(steering, 'widget');
  const axes = [take(input, steering.x, 2), take(input, steering.y, 2)];
  return WAYS.map((way, index) => take(input, steering[way], 1)[0] ?? axes[index >> 1][index & 1]);
}

export function planOf(input: Bindable, widget: Widget): WidgetPlan {
  const key = JSON.stringify(widget);
  if (typeof widget === 'string') {
    const targets = targetsOfAction(input, widget);
    if (!targets.length) refuse('widget', widget, 'a button, an axis or a stick');
    if (targets.length === 1) return { key, kind: 'button', targets };
    return { key, kind: 'stick', targets: targetsOf(input, widget) };
  }
  shape({ stick: anything, floating: flag, hold: text, dpad: anything, diagonals: flag })(widget, 'widget');
  if ('dpad' in widget)
    return { key, kind: 'dpad', diagonals: widget.diagonals ?? true, targets: targetsOf(input, widget.dpad) };
  const [left, right, up, down] = targetsOf(input, widget.stick);
  return {
    key,
    kind: 'stick',
    floating: widget.floating,
    targets: [left, right, up, down, ...take(input, widget.hold, 1)],
  };
}

/** The widget with only the targets whose actions are live, or nothing if none is. */
export function livePlanOf(input: Bindable, widget: Widget): WidgetPlan[] {
  const plan = planOf(input, widget);
  const targets = plan.targets.map((target) => (target && isLive(input, target.action) ? target : undefined));
  return targets.some(Boolean) ? [{ ...plan, targets }] : [];
}

/** A drag, a cursor, and an action that is bound only to touches or regions are played on the game itself. */
function needsWidget({ definition: { type, bindings } }: PlayerAction): boolean {
  const routes = routesOf(type, bindings);
  const isTouch = routes.length && routes.every((route) => route.region || route.control.device === 'touch');
  return type.shape !== 'pointer' && !isTouch && !type.exclusive;
}

/** More would cover the game. */
const MOST_BUTTONS = 6;

/** The first stick or axis goes under the left thumb; the buttons and a second one go under the right. */
export function generateSides(input: Bindable, placed: readonly Widget[]): [Widget[], Widget[]] {
  const names = allActions(input)
    .filter((action) => needsWidget(action) && isLive(input, action) && !placed.includes(action.name))
    .map(({ name }) => name);
  const steering = names.filter((name) => targetsOfAction(input, name).length > 1);
  const buttons = names.filter((name) => targetsOfAction(input, name).length === 1);
  return [steering.slice(0, 1), [...steering.slice(1, 2), ...buttons.slice(0, MOST_BUTTONS)]];
}
