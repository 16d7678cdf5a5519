import { type Bindable, type PlayerCore, playersOn } from '../core/player/player.js';
import { type Device, hears } from '../core/source/control.js';
import { type Claim, claimsIn, matchesPressOf, overlap } from './claims.js';
import { same } from './entries.js';
import { type BoundRow, listsIn, rowsOf, sameRow } from './rows.js';
import { findSaveState } from './save-state.js';

/** Lists of contexts that can be active at once. */
export type Together = readonly (readonly string[])[];

/** The inputs that `keepBindings` holds in step with this player's. They are the same person's other scenes. */
export const inStepWith = (player: PlayerCore): PlayerCore[] =>
  [...(findSaveState(player)?.inStep ?? [])].flatMap((players) => players());

/** The other players on the same sources, and those that share a save with this one. */
export const neighboursOf = (player: PlayerCore): PlayerCore[] =>
  [...new Set([...player.hubs.flatMap(playersOn), ...inStepWith(player)])].filter((other) => other !== player);

/** Makes several changes count as one for each of these players. */
export function batchAll([first, ...rest]: readonly PlayerCore[], work: () => void): void {
  if (first) first.batch(() => batchAll(rest, work));
  else work();
}

/** The same, for the player and all whom the changes may touch. */
export const batchAround = (player: PlayerCore, work: () => void): void =>
  batchAll([player, ...neighboursOf(player)], work);

/** A game that has no controls makes a player for each of its inputs, though one person may play them all. */
export const isPlainInput = (player: PlayerCore): boolean => !('inputs' in player.handle);

/** Whether two players' actions of this name are one, as `pause` is in two scenes that each call `createInput`. */
function isOneAction(a: PlayerCore, b: PlayerCore, name: string): boolean {
  const [ours, theirs] = [a.actions.get(name), b.actions.get(name)];
  if (!ours || !theirs) return false;
  const bindingsIn = (rows: BoundRow[]): unknown =>
    rows.flatMap(listsIn).map(({ key, entries, defaults }) => [key, entries, defaults]);
  const areTwins = same(bindingsIn(rowsOf(a, ours)), bindingsIn(rowsOf(b, theirs)));
  return inStepWith(a).includes(b) || (isPlainInput(a) && isPlainInput(b) && areTwins);
}

/** The player's own claims, and then those of its neighbours. */
export function claimsAround(player: PlayerCore): Claim[] {
  return [player, ...neighboursOf(player)].flatMap((one) =>
    [...one.actions.values()].flatMap((action) =>
      one !== player && isOneAction(player, one, action.name) ? [] : rowsOf(one, action).flatMap(claimsIn),
    ),
  );
}

type Listening = Pick<Bindable, 'devices'>;

/** Whether both hear one device of this kind. With no kind, any device will do. */
export function shareDevice(a: Listening, b: Listening, kind?: Device['kind']): boolean {
  const shared = a.devices?.filter((device) => hears(b, device)) ?? b.devices;
  return shared?.some((device) => device.kind === (kind ?? device.kind)) ?? true;
}

export const inputsWith = ({ player, action }: Claim): Bindable[] =>
  player.members.flatMap(({ input }) => (Object.hasOwn(input.definitions, action) ? input : []));

/** An input may have a list of devices of its own. */
function listenersTo(claim: Claim): Listening[] {
  const inputs = inputsWith(claim);
  return inputs.length ? inputs : [claim.player];
}

/** Whether one press would reach both, if their actions were live together. */
export function sharePress(a: Claim, b: Claim): boolean {
  if (a.player === b.player) return !sameRow(a, b) && overlap(a, b);
  // The longer of two chords wins only within one player.
  if (!matchesPressOf(a, b) && !matchesPressOf(b, a)) return false;
  const { custom, device } = a.routes[0].control;
  return listenersTo(a).some((ours) =>
    listenersTo(b).some((theirs) => shareDevice(ours, theirs, custom ? undefined : device)),
  );
}

function areLiveTogether({ scenes, members }: PlayerCore, a: Claim, b: Claim, together?: Together): boolean {
  const [first, second] = [a, b].map(({ action }) => scenes.filter((scene) => scene.includes(action)));
  if (first.length && second.length && !first.some((scene) => second.includes(scene))) return false;
  const [ours, theirs] = [a, b].map(({ owner }) => owner.definition.options.context);
  if (ours === undefined || theirs === undefined || ours === theirs) return true;
  const groups = together ?? [members.flatMap(({ input }) => input.contexts)];
  return groups.some((group) => group.includes(ours) && group.includes(theirs));
}

/** Whether two claims conflict. Another player switches scenes and contexts alone, so any of theirs may meet ours. */
export const clash = (a: Claim, b: Claim, together?: Together): boolean =>
  sharePress(a, b) && (a.player !== b.player || areLiveTogether(a.player, a, b, together));
