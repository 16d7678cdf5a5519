import { mapperOf } from '../core/input/input.js';
import { INTERNALS, type WithInternals } from '../core/internals.js';
import { type Readable, readerOf } from '../core/reader/reader.js';
import { addMapping, type PadMapping, padMapping } from '../dom/pads/mapping.js';
import type { BrowserHub } from '../dom/page.js';

/** A pad's name, and the raw control behind each standard one. */
export type PlayersMapping = [id: string, controls: PadMapping['controls']];

interface Kept {
  readonly mappings: readonly PlayersMapping[];
  remove(): void;
}

const internalsOf = (input: Readable): { pads?: Kept } => (input as Readable & WithInternals<object>)[INTERNALS];

/** Lays a mapping over any that the pad has, and returns what takes it off. */
export function applyMapping(input: Readable, [id, controls]: PlayersMapping): () => void {
  const browsers = mapperOf(input).hubs.filter((hub): hub is BrowserHub => 'translators' in hub);
  const removers = browsers.map((hub) => addMapping(hub, { id, controls }));
  return () => {
    for (const remove of removers) remove();
  };
}

export function checkMapping(id: string, controls: unknown): PlayersMapping {
  padMapping({ id, controls }, 'mapping');
  return [id, controls as PadMapping['controls']];
}

/** The mappings that the player has made. Those of the game are not among them. */
export const mappingsOf = (input: Readable): readonly PlayersMapping[] => internalsOf(input).pads?.mappings ?? [];

export function setMappings(input: Readable, mappings: readonly PlayersMapping[]): void {
  if (JSON.stringify(mappings) === JSON.stringify(mappingsOf(input))) return;
  const internals = internalsOf(input);
  internals.pads?.remove();
  const removers = mappings.map((mapping) => applyMapping(input, mapping));
  internals.pads = { mappings, remove: () => removers.map((remove) => remove()) };
  readerOf(input).notify('changed');
}
