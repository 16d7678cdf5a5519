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

export function setMappings(input: Readable, mappings: readonly PlayersMapping[]): void {
  if (canonical(mappings) === canonical(mappingsOf(input))) return;
  const owner = ownerOf(input);
  MAPPINGS.set(owner, mappings);
  // Also remove what a disposed input applied for the same pad, or that old mapping would come back after a reset.
  const isReplaced = (old: Applied): boolean =>
    old.owner === owner || (!isLive(old.owner) && mappings.some(([id]) => id === old.id));
  for (const hub of mapperOf(input).hubs) {
    const before = APPLIED.get(hub) ?? [];
    for (const old of before.filter(isReplaced)) old.remove();
    const added = mappings.map(([id, controls]) => ({ owner, id, remove: addMapping(hub.sink, { id, controls }) }));
    APPLIED.set(hub, [...before.filter((old) => !isReplaced(old)), ...added]);
  }
  for (const one of new Set([owner, ...inputsOf(owner)])) readerOf(one).notify('changed');
}
