import { range, shape } from '../../core/check/rules.js';
import type { Device } from '../../core/source/control.js';
import { type BrowserSource, browserHubOf } from '../browser.js';
import type { Pad } from './pad.js';
import { listGamepads } from './pads.js';

export interface RumbleOptions {
  /** In milliseconds, up to 5000. Default 200. 0 stops a rumble. */
  readonly duration?: number;
  /** The heavy motor, from 0 to 1. Default 1. */
  readonly strong?: number;
  /** The light motor, from 0 to 1. Default: as `strong`. */
  readonly weak?: number;
}

/**
 * Shakes a pad, and resolves to whether the rumble played to its end. Any other device, or none, gives false, so
 * `input.lastDevice` can be passed as it is.
 */
export function rumble(
  source: BrowserSource,
  device: Device | undefined,
  options: RumbleOptions = {},
): Promise<boolean> {
  browserHubOf(source);
  shape({ duration: range(0, 5000), strong: range(0, 1), weak: range(0, 1) })(options, 'rumble options');
  const { duration = 200, strong = 1, weak = strong } = options;

  async function play(): Promise<boolean> {
    if (device?.kind !== 'pad' || !device.connected || !source.devices.includes(device)) return false;
    const gamepad = listGamepads(source.element.ownerDocument.defaultView as Window)[(device as Pad).index];
    // Firefox and iOS have no actuator.
    const effect = { duration, strongMagnitude: strong, weakMagnitude: weak };
    return (await gamepad?.vibrationActuator?.playEffect('dual-rumble', effect)) === 'complete';
  }
  return play().catch(() => false);
}
