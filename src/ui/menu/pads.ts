import { type Bindable, playerOf } from '../../core/player/player.js';
import type { Control, Device } from '../../core/source/control.js';
import { mappedControls } from '../unknown-pad.js';

/** A pad of a game's own source has no raw controls to map. */
export const canSetUp = (device: Device): boolean => 'standard' in device;

/** Whether this pad's mapping has left out a standard control. */
export function lacks(input: Bindable, pad: Device, name: string): boolean {
  const mapped = mappedControls(playerOf(input).hubs, pad);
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
