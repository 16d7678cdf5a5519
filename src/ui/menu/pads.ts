import { type Bindable, playerOf } from '../../core/player/player.js';
import type { Device } from '../../core/source/control.js';
import { mappedControls } from '../unknown-pad.js';

/** A pad of a game's own source has no raw controls to map. */
export const canSetUp = (device: Device): boolean => 'standard' in device;

/** Whether this pad's mapping has left out a standard control. */
export function lacks(input: Bindable, pad: Device, name: string): boolean {
  const mapped = mappedControls(playerOf(input).hubs, pad);
  return mapped.length > 0 && !mapped.includes(name);
}

/** Calls `held` if these controls of the pad are down, and none of them changes for `ms`. */
export function whenHeld(input: Bindable, pad: Device, names: readonly string[], ms: number, held: () => void): void {
  const used = playerOf(input).hubs.flatMap((hub) => hub.sink.controls);
  const controls = names.map((name) => used.find(({ device, info }) => device === pad && info.name === name));
  const times = controls.map((control) => control?.time);
  setTimeout(() => controls.every((control, index) => control?.side && control.time === times[index]) && held(), ms);
}
