import type { Definitions, NameOf } from '../definition.js';
import { allActions } from '../player/actions.js';
import type { Bindable } from '../player/player.js';

/** The actions that could be bound and that no control reaches, so that a game can warn. */
export function unboundActions<Of extends Definitions>(input: Bindable<Of>): NameOf<Of>[] {
  return allActions(input).flatMap(({ name, routes, definition: { type } }) => {
    // The built-in route to the pointer moves a cursor, but it cannot press a drag.
    const reached = routes.some((route) => type.shape === 'pointer' || !type.builtIn?.includes(route));
    return type.routes && !reached ? name : [];
  });
}
