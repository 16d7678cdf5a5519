import { type Bindable, playerOf } from '../../core/player/player.js';
import type { Control, Device } from '../../core/source/control.js';
import { layoutOf, type Pad } from '../../dom/pads/pad.js';

/** A pad of a game's own source has no raw controls to map. */
export const canSetUp = (device: Device): boolean => 'standard' in device;

/** The controls of a pad that has a mapping, the game's or the player's. */
function mappedControls(input: Bindable, pad: Device): string[] {
  const layouts = canSetUp(pad) ? playerOf(input).hubs.flatMap((hub) => layoutOf(hub.sink, pad as Pad) ?? []) : [];
  return layouts.flatMap((layout) => (layout.size ? layout.names : []));
}

/** Neither the browser, the game nor the player has given this pad the standard names. */
export const isUnknown = (input: Bindable, pad: Device): boolean =>
  (pad as Pad).standard === false && !mappedControls(input, pad).length;

/** Whether this pad's mapping has left out a standard control. */
export function lacks(input: Bindable, pad: Device, name: string): boolean {
  const mapped = mappedControls(input, pad);
  return mapped.length > 0 && !mapped.includes(name);
}

/** A control of this pad, once it has been used. */
export const controlOf = (input: Bindable, pad: Device, name: string): Control | undefined =>
  playerOf(input)
    .hubs.flatMap((hub) => hub.sink.controls)
    .find(({ device, info }) => device === pad && info.name === name);

/** Calls `held` if none of the controls changes for `ms`. */
export function whenHeld(controls: readonly (Control | undefined)[], ms: number, held: () => void): void {
  const times = controls.map((control) => control?.time);
  setTimeout(() => controls.every((control, index) => control?.side && control.time === times[index]) && held(), ms);
}
