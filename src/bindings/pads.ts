import { mapperOf } from '../core/mapper/index.js';
import { type Readable, readerOf } from '../core/reader/reader.js';
import { addMapping, type PadMapping, padMapping } from '../dom/pads/mapping.js';
import { inputsOf, ownerOf } from './owner.js';
import { canonical } from './rows.js';

/** A pad's name, and the raw control behind each standard one. */
export type PlayersMapping = [id: string, controls: PadMapping['controls']];

interface Kept {
  readonly mappings: readonly PlayersMapping[];
  remove(): void;
}

const KEPT = new WeakMap<Readable, Kept>();

/** Lays a mapping over any that the pad has, and returns what takes it off. */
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
export const mappingsOf = (input: Readable): readonly PlayersMapping[] => KEPT.get(ownerOf(input))?.mappings ?? [];

export function setMappings(input: Readable, mappings: readonly PlayersMapping[]): void {
  if (canonical(mappings) === canonical(mappingsOf(input))) return;
  KEPT.get(ownerOf(input))?.remove();
  const removers = mappings.map((mapping) => applyMapping(input, mapping));
  KEPT.set(ownerOf(input), { mappings, remove: () => removers.map((remove) => remove()) });
  for (const one of new Set([ownerOf(input), ...inputsOf(ownerOf(input))])) readerOf(one).notify('changed');
}
