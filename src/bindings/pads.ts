import type { Input } from '../core/input/input.js';
import { mapperOf } from '../core/mapper/index.js';
import { type Readable, readerOf } from '../core/reader/reader.js';
import type { Hub } from '../core/source/source.js';
import { addMapping, type PadMapping, padMapping } from '../dom/pads/mapping.js';
import { isLive } from './neighbours.js';
import { inputsOf, ownerOf } from './owner.js';
import { canonical } from './rows.js';

/** A pad's name, and the raw control behind each standard one. */
export type PlayersMapping = [id: string, controls: PadMapping['controls']];

/** A player's mapping on a source. It outlasts its input, since the next scene uses the same pad. */
interface Applied {
  readonly owner: Input;
  readonly id: string;
  remove(): void;
}

const MAPPINGS = new WeakMap<Input, readonly PlayersMapping[]>();
const APPLIED = new WeakMap<Hub, readonly Applied[]>();

/** Adds a mapping that overrides any that the pad has, and returns what removes it. */
export function applyMapping(input: Readable, [id, controls]: PlayersMapping): () => void {
  const removers = mapperOf(input).hubs.map((hub) => addMapping(hub.sink, { id, controls }));
  return () => {
    for (const remove of removers) remove();
  };
}

export function checkMapping(id: string, controls: unknown): PlayersMapping {
  padMapping({ id, controls }, 'mapping');
  return [id, controls as PadMapping['controls']];
}

/** The mappings that the player has made. Those of the game are not among them. */
export const mappingsOf = (input: Readable): readonly PlayersMapping[] => MAPPINGS.get(ownerOf(input)) ?? [];

/** The mappings in force that are this player's to remove: their own, and those that a disposed input left. */
const removable = (hub: Hub, input: Readable): Applied[] =>
  APPLIED.get(hub)?.filter(({ owner }) => owner === ownerOf(input) || !isLive(owner)) ?? [];

/** Whether a player has set up the pad of this name, in this scene or in one that has ended. */
export const isSetUp = (input: Readable, id: string): boolean =>
  mapperOf(input).hubs.some((hub) => removable(hub, input).some((applied) => applied.id === id));

/** Gives the player `mappings`, in the place of those that they have and of any for the pads named in `ids`. */
function replaceMappings(input: Readable, mappings: readonly PlayersMapping[], ids: readonly string[] = []): void {
  const owner = ownerOf(input);
  const replaced = [...ids, ...[...mappingsOf(input), ...mappings].map(([id]) => id)];
  MAPPINGS.set(owner, mappings);
  for (const hub of mapperOf(input).hubs) {
    const gone = removable(hub, input).filter(({ id }) => replaced.includes(id));
    for (const old of gone) old.remove();
    const added = mappings.map(([id, controls]) => ({ owner, id, remove: addMapping(hub.sink, { id, controls }) }));
    APPLIED.set(hub, [...(APPLIED.get(hub) ?? []).filter((old) => !gone.includes(old)), ...added]);
  }
  for (const one of new Set([owner, ...inputsOf(owner)])) readerOf(one).notify('changed');
}

export function setMappings(input: Readable, mappings: readonly PlayersMapping[]): void {
  if (canonical(mappings) !== canonical(mappingsOf(input))) replaceMappings(input, mappings);
}

/** Removes the set-ups of the pads with these names. */
export function forgetMappings(input: Readable, ids: readonly string[]): void {
  const others = mappingsOf(input).filter(([id]) => !ids.includes(id));
  replaceMappings(input, others, ids);
}
