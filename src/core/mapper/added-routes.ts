import type { Route } from '../controls/route.js';
import { partsOf } from './mapper.js';

/**
 * Gives the action at `index` routes that are no bindings, so that no rebind changes them and nothing lists or saves
 * them. On-screen controls press an action this way, through custom controls of their own. Returns what removes them.
 */
export function addRoutes(input: object, index: number, routes: readonly Route[]): () => void {
  const { actions, router, change } = partsOf(input);
  const action = actions[index];
  const use = (added: readonly Route[]): void =>
    change(() => {
      action.added = added;
      router.relink(action);
    });
  use([...action.added, ...routes]);
  return () => use(action.added.filter((route) => !routes.includes(route)));
}
