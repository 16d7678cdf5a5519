import type { Control, Device, Writable } from '../core/source/control.js';
import type { Hub, Listener } from '../core/source/source.js';

export const heeds = (listener: Listener, device: Device): boolean => listener.devices?.includes(device) ?? true;

/**
 * Makes a press, for some listeners only, of a control that all have been told is merely held. They hear it let go
 * and go down again.
 */
export function pressFor(hub: Hub, control: Writable<Control>, time: number, isFor: (one: Listener) => boolean): void {
  const { value, side } = control;
  if (!side) return;
  const listeners = hub.listeners().filter(isFor);
  control.time = time;
  control.value = control.side = 0;
  listeners.some((listener) => listener.hear?.(control, 'changed'));
  control.value = value;
  control.side = side;
  listeners.some((listener) => listener.hear?.(control, 'pressed'));
}
