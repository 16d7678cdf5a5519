import type { Hub } from '../core/source/source.js';
import type { Pad } from './pads/pad.js';
import type { Setup } from './page.js';

// A game may call `browser(canvas)` in each scene, or once more for its pause key. All those sources have one player.

/** The sources of an element, oldest first, by that element and by each of them. */
const SIBLINGS = new WeakMap<HTMLElement | Hub, Set<Hub>>();

/** A source and the others on its element. */
export const siblingsOf = (hub: Hub): Hub[] => [...(SIBLINGS.get(hub) ?? [hub])];

/** Adds a source that is attaching to those of its element, and takes over the device that they saw used last. */
export function joinSiblings({ hub, element, touch }: Setup): void {
  const siblings = SIBLINGS.get(element) ?? new Set();
  let latest: Hub | undefined;
  for (const other of siblings) {
    if (!latest?.listeners().length) latest = other;
    if (!other.listeners().length) siblings.delete(other);
  }
  SIBLINGS.set(element, siblings.add(hub)).set(hub, siblings);

  // An input knows a device by its controls, and a screen that nobody has touched has none.
  hub.sink.control(touch, 'Touch');
  const used = latest?.used[0] as Pad | undefined;
  for (const device of hub.sink.devices as Pad[]) {
    if (device.name === used?.name && device.index === used.index) hub.use(device);
  }
}
