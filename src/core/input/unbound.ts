import type { Definitions, NameOf } from '../definition.js';
import { readerOf } from '../reader/reader.js';
import { type Input, mapperOf } from './input.js';

/** The actions that could be bound and that no control reaches, so that a game can warn. */
export function unboundActions<Of extends Definitions>(input: Input<Of>): NameOf<Of>[] {
  const { actions } = mapperOf(input);
  return readerOf(input)
    .layout.slots.filter((slot, index) => slot.definition.type.routes && !actions[index].routes.length)
    .map((slot) => slot.name);
}
