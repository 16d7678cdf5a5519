import type { Input } from '../core/input/input.js';
import { type ActionBindings, mapperOf } from '../core/mapper/index.js';
import type { Device } from '../core/source/control.js';
import { siblingsOf } from '../dom/siblings.js';
import { keysOf, ownerOf } from './owner.js';
import { actionOf, currentRows, sameRows } from './rows.js';

const listening = (input: Input): Input[] =>
  mapperOf(input)
    .hubs.flatMap(siblingsOf)
    .flatMap((hub) => hub.listeners().flatMap((listener) => (listener.input as Input) ?? []));

/** An input that is disposed has left its sources. */
export const isLive = (input: Input): boolean => listening(input).includes(input);

/** The other inputs on the same sources or element. Those made by one `createControls` are given as those controls. */
export const neighboursOf = (input: Input): Input[] =>
  [...new Set(listening(input).map(ownerOf))].filter((other) => other !== input);

/**
 * Whether `other`'s action is one of the input's own, as `pause` is in two scenes. The name does not tell, since two
 * players on one keyboard both have `jump`.
 */
export function isSameAction(input: Input, other: Input, action: ActionBindings): boolean {
  const { name } = action.slot;
  if (!Object.hasOwn(input.definitions, name)) return false;
  const inStep = keysOf(input).some((key) => keysOf(other).includes(key));
  return inStep || sameRows(currentRows(actionOf(input, name)), currentRows(action));
}

/** An input's own devices, or undefined for all. Its list may have a gap, for a pad that has not connected yet. */
export const devicesOf = ({ devices }: Pick<Input, 'devices'>): Device[] | undefined => devices?.filter(Boolean);

/** Whether both inputs hear one device of this kind. With no kind, any device will do. */
export function shareDevice(a: Input, b: Input, kind?: Device['kind']): boolean {
  const shared = devicesOf(a)?.filter((device) => b.devices?.includes(device) ?? true) ?? devicesOf(b);
  return shared?.some((device) => device.kind === (kind ?? device.kind)) ?? true;
}

/** Names for an input's own devices that are the same on the next visit. Pads of one model are numbered. */
export function deviceNames(input: Input): string[] {
  const all = mapperOf(input).hubs.flatMap((hub) => hub.sink.devices);
  return (devicesOf(input) ?? [])
    .map((device) => {
      const place = all.filter(({ name }) => name === device.name).indexOf(device);
      return place > 0 ? `${device.name} #${place + 1}` : device.name;
    })
    .sort();
}
