import { ofType } from '../../core/check/rules.js';
import type { Device } from '../../core/source/control.js';
import { type BrowserSource, browserHubOf } from '../browser.js';
import type { Pad } from './pad.js';

/**
 * Calls `listener` for each pad that is connected now, and then whenever one connects or drops out: see
 * `pad.connected`. Returns what stops it.
 */
export function watchPads(source: BrowserSource, listener: (pad: Pad) => void): () => void {
  const hub = browserHubOf(source);
  ofType('function')(listener, 'listener');
  const plugged = (device: Device): unknown => device.kind === 'pad' && listener(device as Pad);
  const stop = hub.listen({ plugged });
  for (const device of source.devices) if (device.connected) plugged(device);
  return stop;
}
