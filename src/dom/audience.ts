import type { Route } from '../core/controls/route.js';
import type { PlayerCore } from '../core/player/player.js';
import type { Control, Writable } from '../core/source/control.js';
import type { Hub, Listener } from '../core/source/source.js';

/** Whether the listener is a player with a live binding of the control, even one that leaves its default alone. */
export const plays = (listener: Listener, control: Control, test?: (route: Route) => unknown): boolean =>
  !!(listener as PlayerCore).members?.some((member) =>
    member.linksOn(control).some(({ action, route }) => action.active && (!test || test(route))),
  );

/**
 * Makes a press, for some listeners only, of a control that all have been told is merely held. They hear it let go
 * and go down again.
 */
export function pressFor(hub: Hub, control: Writable<Control>, time: number, isFor: (one: Listener) => boolean): void {
  const { value, side } = control;
  if (!side) return;
  const listeners = hub.listeners.filter(isFor);
  // A press is a use of its device.
  for (const listener of listeners) listener.use?.(control.device);
  control.time = time;
  control.value = control.side = 0;
  listeners.some((listener) => listener.hear?.(control, 'changed'));
  control.value = value;
  control.side = side;
  listeners.some((listener) => listener.hear?.(control, 'pressed'));
}
