import type { Input } from '../core/input/input.js';
import { mapperOf } from '../core/mapper/index.js';
import type { Device } from '../core/source/control.js';

/**
 * The device that the input's sources last heard from. An input's own `lastDevice` waits for a tick, and misses the
 * presses that a menu has taken.
 */
export function lastDeviceOf(input: Input): Device | undefined {
  const { hubs } = mapperOf(input);
  // A source's list may hold devices of other sources, if some input listens to both.
  const isOwn = (device: Device): boolean =>
    input.devices?.includes(device) ?? hubs.some(({ sink }) => sink.controls.some((one) => one.device === device));
  for (const { used } of hubs) {
    const device = used.find(isOwn);
    if (device) return device;
  }
  return undefined;
}
