import type { Definitions, NameOf } from '../definition.js';
import { mapperOf } from '../mapper/index.js';
import type { Input } from './input.js';

/** The actions that could be bound and that no control reaches, so that a game can warn. */
export function unboundActions<Of extends Definitions>(
  input: Pick<Input<Of>, 'definitions' | 'lastDevice'>,
): NameOf<Of>[] {
  return mapperOf(input).actions.flatMap(({ slot, routes }) =>
    slot.definition.type.routes && !routes.length ? slot.name : [],
  );
}
