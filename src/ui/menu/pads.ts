import { devicesOf } from '../../bindings/neighbours.js';
import type { Input } from '../../core/input/input.js';
import { mapperOf } from '../../core/mapper/index.js';
import type { Control, Device } from '../../core/source/control.js';
import { layoutOf, type Pad } from '../../dom/pads/pad.js';

/** The player's pads that are connected. */
export function padsOf(input: Input): Device[] {
  const met = devicesOf(input) ?? mapperOf(input).hubs.flatMap((hub) => hub.sink.devices);
  return [...new Set(met)].filter(({ kind, connected }) => kind === 'pad' && connected);
}

/** A pad of a game's own source has no raw controls to map. */
export const canSetUp = (device: Device): boolean => 'standard' in device;

/** The controls of a pad that has a mapping, the game's or the player's. */
function mappedControls(input: Input, pad: Device): string[] {
  const layouts = canSetUp(pad) ? mapperOf(input).hubs.flatMap((hub) => layoutOf(hub.sink, pad as Pad) ?? []) : [];
  return layouts.flatMap((layout) => (layout.size ? layout.names : []));
}

/** Neither the browser, the game nor the player has given this pad the standard names. */
export const isUnknown = (input: Input, pad: Device): boolean =>
  (pad as Pad).standard === false && !mappedControls(input, pad).length;

/** Whether this pad's mapping has left out a standard control. */
export function lacks(input: Input, pad: Device, name: string): boolean {
  const mapped = mappedControls(input, pad);
  return mapped.length > 0 && !mapped.includes(name);
}

/** A control of this pad, once it has been used. */
export const controlOf = (input: Input, pad: Device, name: string): Control | undefined =>
  mapperOf(input)
    .hubs.flatMap((hub) => hub.sink.controls)
    .find(({ device, info }) => device === pad && info.name === name);

/** Calls `held` if none of the controls changes for `ms`. */
export function whenHeld(controls: readonly (Control | undefined)[], ms: number, held: () => void): void {
  const times = controls.map((control) => control?.time);
  setTimeout(() => controls.every((control, index) => control?.side && control.time === times[index]) && held(), ms);
}
