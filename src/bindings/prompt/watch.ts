import { ofType } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { throwLater } from '../../core/throw-later.js';
import { keepPolled } from '../../dom/polling.js';
import { watchLayout } from '../layout.js';
import { deviceInUse } from './choose.js';

/**
 * Calls `changed` when a prompt may look different: after a rebind, a change of device, or when a key's label is
 * learnt. Returns what stops it.
 */
export function watchPrompts<Of extends Definitions>(input: Bindable<Of>, changed: () => void): () => void {
  const player = playerOf(input);
  ofType('function')(changed, 'callback');
  let shown = deviceInUse(input);
  let stopped = false;

  /** This runs inside events and rebinds. An error in the game's drawing that got out would cost the game a press. */
  function tell(): void {
    shown = deviceInUse(input);
    try {
      if (!stopped) changed();
    } catch (error) {
      throwLater(error);
    }
  }

  function stop(): void {
    stopped = true;
    for (const one of stops.splice(0)) one();
  }

  const switched = (): unknown => deviceInUse(input) === shown || tell();
  const hubs = player.disposed ? [] : player.hubs;
  const stops = [
    // A title screen or an open menu may run no tick.
    keepPolled(hubs),
    player.observe({ changed: () => (player.disposed ? stop() : tell()), switched }),
    ...hubs.map((hub) => hub.listen({ plugged: switched })),
  ];
  if (globalThis.document) stops.push(watchLayout(player.keyLetters, tell));
  return stop;
}
