import { ofType } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { watchLayout } from '../layout.js';

/** In milliseconds, and shorter than a press of a pad's button. */
const POLL_INTERVAL = 40;

/**
 * Calls `changed` when a prompt may look different: after a rebind, a change of device, or when a key's label is
 * learnt. Returns what stops it.
 */
export function watchPrompts<Of extends Definitions>(input: Bindable<Of>, changed: () => void): () => void {
  const player = playerOf(input);
  ofType('function')(changed, 'callback');
  let shown = input.lastDevice;
  let stopped = false;

  /** This runs inside events and rebinds. An error in the game's drawing that got out would cost the game a press. */
  function tell(): void {
    shown = player.lastDeviceOf(input);
    try {
      if (!stopped) changed();
    } catch (error) {
      // Node has no `reportError`.
      setTimeout(() => {
        throw error;
      });
    }
  }

  // A title screen or an open menu may run no tick.
  const timer = setInterval(() => player.hubs.map((hub) => hub.poll()), POLL_INTERVAL);
  const stops = [
    () => clearInterval(timer),
    player.observe({ changed: tell, switched: () => player.lastDeviceOf(input) === shown || tell() }),
  ];
  if (globalThis.document) stops.push(watchLayout(player.keyLetters, tell));
  return () => {
    stopped = true;
    for (const stop of stops) stop();
  };
}
