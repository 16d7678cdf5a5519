import type { Definitions, NameOf } from '../definition.js';
import { mapperOf } from '../mapper/index.js';
import type { Input } from './input.js';

/** The actions that could be bound and that no control reaches, so that a game can warn. */
export function unboundActions<Of extends Definitions>(
  input: Pick<Input<Of>, 'definitions' | 'lastDevice'>,
): NameOf<Of>[] {
  return mapperOf(input).actions.flatMap(({ slot, routes }) => {
    const { type } = slot.definition;
    // The built-in route to the pointer moves a cursor, but it cannot press a drag.
    const reached = routes.some((route) => !slot.lanes || !type.builtIn?.includes(route));
    return type.routes && !reached ? slot.name : [];
  });
}
