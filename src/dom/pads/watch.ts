import { ofType } from '../../core/check/rules.js';
import { type BrowserSource, browserHubOf } from '../browser.js';
import type { Pad } from './pad.js';
import type { PlugListener } from './pads.js';

/**
 * Calls `listener` for each pad that is connected now, and then whenever one connects or drops out: see
 * `pad.connected`. Returns what stops it.
 */
export function watchPads(source: BrowserSource, listener: (pad: Pad) => void): () => void {
  ofType('function')(listener, 'listener');
  const watcher: PlugListener = { hear: () => false, plugged: listener };
  const stop = browserHubOf(source).listen(watcher);
  for (const device of source.devices) if (device.kind === 'pad' && device.connected) listener(device as Pad);
  return stop;
}
