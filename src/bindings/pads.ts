import { type PadSetUp, type PlayerCore, playersOn } from '../core/player/player.js';
import { addMapping, padMapping } from '../dom/pads/mapping.js';
import { canonical } from './rows.js';

export function checkSetUp(id: string, controls: unknown): PadSetUp {
  padMapping({ id, controls }, 'mapping');
  return [id, controls as PadSetUp[1]];
}

const setUpOf = ({ padSetUps }: PlayerCore, id: string): PadSetUp | undefined =>
  padSetUps.find(([name]) => name === id);

/** Adds a mapping that overrides any that the pad has, and returns what removes it. It is not saved. */
export function trySetUp({ hubs }: PlayerCore, [id, controls]: PadSetUp): () => void {
  const removers = hubs.map((hub) => addMapping(hub.sink, { id, controls }));
  return () => {
    for (const remove of removers) remove();
  };
}

/** Whether this player has set up the pad of this name, or an input that has ended since. */
export const isSetUp = (player: PlayerCore, id: string): boolean =>
  !!setUpOf(player, id) ||
  player.hubs.some((hub) => hub.padSetUps.has(id) && !playersOn(hub).some((other) => setUpOf(other, id)));

/** Gives the player `setUps`, in the place of those that they have and of any left for the pads named in `ids`. */
export function replaceSetUps(player: PlayerCore, setUps: readonly PadSetUp[], ids: readonly string[] = []): void {
  if (!ids.length && canonical(setUps) === canonical(player.padSetUps)) return;
  const touched = new Set([...ids, ...[...player.padSetUps, ...setUps].map(([id]) => id)]);
  player.change(() => {
    player.padSetUps = setUps;
    for (const hub of player.hubs) {
      for (const id of touched) {
        hub.padSetUps.get(id)?.();
        hub.padSetUps.delete(id);
        const [, controls] = [player, ...playersOn(hub)].map((one) => setUpOf(one, id)).find(Boolean) ?? [];
        if (controls) hub.padSetUps.set(id, addMapping(hub.sink, { id, controls }));
      }
    }
  });
}
