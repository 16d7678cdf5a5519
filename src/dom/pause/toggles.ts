import type { ControlTest } from '../../core/controls/catalog.js';
import { fillsPart, isInside, type Route } from '../../core/controls/route.js';
import { actionOf } from '../../core/player/actions.js';
import { isLive } from '../../core/player/live.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { type Control, hears } from '../../core/source/control.js';

function routesOf(target: Bindable, name: string): readonly Route[] {
  const action = actionOf(target, name);
  return isLive(target, action) ? [...action.routes, ...action.added] : [];
}

/** Whether a press of the control toggles this player's pause, by the named action or else by Escape and PadStart. */
export function toggles(target: Bindable, name: string | undefined, control: Control, shortcut?: boolean): boolean {
  const { info, device, side } = control;
  if (name === undefined)
    return !shortcut && (info.name === 'Escape' || (info.name === 'PadStart' && hears(target, device)));
  const isHeld = (part: Route['control']): boolean =>
    playerOf(target).hubs.some(({ sink }) =>
      sink.controls.some((other) => fillsPart(part, other.info, other.side) && hears(target, other.device)),
    );
  const matches = ({ control: wanted, held, region }: Route): boolean =>
    wanted.base === info.name &&
    wanted.sign === (side || 1) &&
    (!shortcut || held.length > 0) &&
    held.every(isHeld) &&
    isInside(control, region);
  return hears(target, device) && routesOf(target, name).some(matches);
}

export const bindsToggle = (target: Bindable, name: string | undefined, test: ControlTest): boolean =>
  name !== undefined && actionOf(target, name).routes.some(({ control }) => test(control));
