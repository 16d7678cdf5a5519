import type { Route } from '../controls/route.js';
import { partsOf } from './mapper.js';

/**
 * On-screen controls must press an action whatever the player has rebound. This gives the action at `index` extra
 * routes that are not bindings, so nothing changes, lists or saves them. Returns what removes them.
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
