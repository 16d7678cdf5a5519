import { oneOf } from '../check/rules.js';
import type { Route } from '../controls/route.js';
import { type Bindable, type PlayerAction, playerOf } from './player.js';

type HasActions = Pick<Bindable, 'definitions'>;

/** One of the target's actions, as its player has set it up. */
export function actionOf(target: HasActions, name: string): PlayerAction {
  const { actions } = playerOf(target);
  if (!Object.hasOwn(target.definitions, name)) oneOf(Object.keys(target.definitions))(name, 'action');
  return actions.get(name) as PlayerAction;
}

/** In the order in which the game declared them. */
export function allActions(target: HasActions): PlayerAction[] {
  playerOf(target);
  return Object.keys(target.definitions).map((name) => actionOf(target, name));
}

/** Lets more controls press an action in all of its player's inputs, whatever is bound. Returns what removes them. */
export function addRoutes(target: HasActions, name: string, routes: readonly Route[]): () => void {
  const player = playerOf(target);
  const action = actionOf(target, name);
  player.update(action, { added: [...action.added, ...routes] });
  return () => player.update(action, { added: action.added.filter((route) => !routes.includes(route)) });
}
