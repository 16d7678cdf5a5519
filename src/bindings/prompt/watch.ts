import { ofType } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { observe } from '../../core/reader/reader.js';
import { onChange } from '../changes.js';
import { deviceInUse } from '../last-device.js';
import { watchLayout } from '../layout.js';
import { asInput, type Bindable, layoutOf } from '../owner.js';

/** In milliseconds, and shorter than a press of a pad's button. */
const CHECK_INTERVAL = 40;

/**
 * Calls `changed` when a prompt may look different: after a rebind, a change of device, or when a key's label is
 * learnt. Returns what stops it.
 */
export function watchPrompts<Of extends Definitions>(bindable: Bindable<Of>, changed: () => void): () => void {
  const input = asInput(bindable);
  ofType('function')(changed, 'callback');
  let shown = deviceInUse(input);

  /** This runs inside ticks and rebinds. An error in the game's drawing that got out of a tick would cost it its step. */
  function tell(): void {
    try {
      changed();
    } catch (error) {
      // Node has no `reportError`.
      setTimeout(() => {
        throw error;
      });
    }
  }

  function checkDevice(): void {
    const device = deviceInUse(input);
    if (device === shown) return;
    shown = device;
    tell();
  }

  // A title screen or an open menu may run no tick.
  const timer = setInterval(checkDevice, CHECK_INTERVAL);
  const stops = [() => clearInterval(timer), onChange(input, tell), observe(input, { afterTick: checkDevice })];
  if (globalThis.document) stops.push(watchLayout(layoutOf(input), tell));
  return () => {
    for (const stop of stops) stop();
  };
}
