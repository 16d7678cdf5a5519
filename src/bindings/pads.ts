import { type Bindable, type PadSetUp, type PlayerCore, playerOf, playersOn } from '../core/player/player.js';
import { addMapping, type PadMapping, padMapping } from '../dom/pads/mapping.js';
import { same } from './entries.js';

export function checkSetUp(id: string, controls: unknown): PadSetUp {
  padMapping({ id, controls }, 'mapping');
  return [id, controls as PadSetUp[1]];
}

const setUpOf = ({ padSetUps }: PlayerCore, id: string): PadSetUp | undefined =>
  padSetUps.find(([name]) => name === id);

/** Gives the player `setUps`, in the place of those that they have and of any left for the pads named in `ids`. */
export function replaceSetUps(player: PlayerCore, setUps: readonly PadSetUp[], ids: readonly string[] = []): void {
  if (!ids.length && same(setUps, player.padSetUps)) return;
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

/** The names of the pads that this player has set up, and of those whose set-up an ended input has left in force. */
export function listPadSetUps(input: Bindable): string[] {
  const { hubs, padSetUps } = playerOf(input);
  const left = hubs.flatMap((hub) =>
    [...hub.padSetUps.keys()].filter((id) => !playersOn(hub).some((other) => setUpOf(other, id))),
  );
  return [...new Set([...padSetUps.map(([id]) => id), ...left])];
}

/** As `mapPad`, for a mapping that the player has made, which is saved with their bindings. `undefined` removes it. */
export function setUpPad(input: Bindable, name: string, controls: PadMapping['controls'] | undefined): void {
  const player = playerOf(input);
  const others = player.padSetUps.filter(([id]) => id !== name);
  replaceSetUps(player, controls ? [...others, checkSetUp(name, { ...controls })] : others, [name]);
}
