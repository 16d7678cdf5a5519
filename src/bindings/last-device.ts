import type { Input } from '../core/input/input.js';
import { mapperOf } from '../core/mapper/index.js';
import type { Device } from '../core/source/control.js';
import type { Hub } from '../core/source/source.js';

/** A source's list may hold devices of other sources, if some input listens to both. */
function isOn(hubs: readonly Hub[], device: Device): boolean {
  for (let i = 0; i < hubs.length; i++) {
    const { controls } = hubs[i].sink;
    for (let at = 0; at < controls.length; at++) if (controls[at].device === device) return true;
  }
  return false;
}

/** The input's device that its sources heard from last. Games ask on every frame, so it allocates nothing. */
export function lastDeviceOf(input: Input): Device | undefined {
  const { hubs } = mapperOf(input);
  for (let i = 0; i < hubs.length; i++) {
    const { used } = hubs[i];
    for (let at = 0; at < used.length; at++) {
      if (input.devices?.includes(used[at]) ?? isOn(hubs, used[at])) return used[at];
    }
  }
  return undefined;
}

/** A plain input's own `lastDevice` waits for a tick, and misses the presses that a menu has taken. */
export const deviceInUse = (input: Input): Device | undefined =>
  'inputs' in input ? input.lastDevice : lastDeviceOf(input);
