// A game's update may make F the default for grenade when the player has put jump on F. The player's choice wins, and
// grenade has no F for as long as jump has it. If the player put F on both on purpose, the save says so, and both stay.

import type { PlayerCore } from '../core/player/player.js';
import { type Claim, claimOf, claimsIn } from './claims.js';
import { canonical, type Entry, same } from './entries.js';
import { batchAround, claimsAround, clash, inputsWith, inStepWith, neighboursOf, sharePress } from './rivals.js';
import { allRows, type List, listsIn, writeList } from './rows.js';
import { type Choice, findSaveState, type SaveState } from './save-state.js';

/** A control that is on more actions than this is shared on purpose. Listing them all would only swell the save. */
const MOST_SHARERS = 8;

/** What the list holds if the player has not changed it: the game's defaults, but for those that give way. */
export function untouched({ player, key, defaults }: List): readonly Entry[] {
  const lost = findSaveState(player)?.displaced.get(key);
  return defaults.filter(({ control }) => !lost?.has(control));
}

export const isChanged = (list: List): boolean => !same(list.entries, untouched(list));

function sharersOfClaims(chosen: readonly Claim[]): string[] {
  const sharers = claimsAround(chosen[0].player).filter((other) => chosen.some((own) => sharePress(own, other)));
  return [...new Set(sharers.map(({ action }) => action))];
}

const choiceBehind = ({ player, key }: List): Choice | undefined => findSaveState(player)?.choices.get(key);

/** The other actions that had one of the list's controls when the player chose it. */
export function sharersOf(list: List): readonly string[] | undefined {
  const choice = choiceBehind(list);
  if (choice?.controls === canonical(list.entries)) return choice.sharedWith;
  const chosen = claimsIn(list).filter(({ byDefault }) => !byDefault);
  if (!chosen.length) return undefined;
  const names = sharersOfClaims(chosen);
  return names.length > MOST_SHARERS ? undefined : names;
}

/**
 * A save from before 0.3 does not say what the player chose to share, so both actions keep the control. The exception is
 * two actions in different inputs of one person: had the player shared a control there, both lists would be saved.
 */
function isSharedOnPurpose(choice: Claim, byDefault: Claim): boolean {
  const sharedWith = choiceBehind(choice)?.sharedWith;
  if (sharedWith) return sharedWith.includes(byDefault.action);
  const [ours, theirs] = [inputsWith(choice), inputsWith(byDefault)];
  const isOnePerson = choice.player === byDefault.player || inStepWith(choice.player).includes(byDefault.player);
  return !(isOnePerson && ours.length && theirs.length) || ours.some((input) => theirs.includes(input));
}

/** Notes what the player has changed since the last look, and returns those lists. */
function noteChoices(player: PlayerCore, { choices, displaced }: SaveState): List[] {
  return allRows(player)
    .flatMap(listsIn)
    .filter((list) => {
      const controls = canonical(list.entries);
      if (choices.get(list.key)?.controls === controls) return false;
      if (!isChanged(list)) return choices.delete(list.key);
      displaced.delete(list.key);
      if (isChanged(list)) choices.set(list.key, { controls, sharedWith: sharersOf(list) });
      else choices.delete(list.key);
      return true;
    });
}

function displaceDefaults(player: PlayerCore, { choices, displaced }: SaveState, edited: readonly List[]): void {
  const winners = claimsAround(player).filter((claim) => !claim.byDefault && choiceBehind(claim));
  const winnersOver = (claim: Claim): Claim[] =>
    winners.filter((winner) => clash(winner, claim) && !isSharedOnPurpose(winner, claim));

  // A default that the player has put back, as by a reset, is shared on purpose from now on.
  for (const claim of edited.flatMap(claimsIn)) {
    for (const winner of claim.byDefault ? winnersOver(claim) : []) {
      const { controls, sharedWith = sharersOfClaims([winner]) } = choiceBehind(winner) as Choice;
      const choice = { controls, sharedWith: [...new Set([...sharedWith, claim.action])] };
      winner.player.change(() => findSaveState(winner.player)?.choices.set(winner.key, choice));
    }
  }
  for (const list of winners.length + displaced.size ? allRows(player).flatMap(listsIn) : []) {
    if (choices.has(list.key)) continue;
    const lost = list.defaults.flatMap((entry) =>
      winnersOver(claimOf(list, entry)).map((winner) => [entry.control, winner.action] as const),
    );
    if (lost.length) displaced.set(list.key, new Map(lost));
    else displaced.delete(list.key);
    writeList(list, untouched(list));
  }
}

/** Brings the defaults of a loaded player, and of its loaded neighbours, in line with all their choices. */
export function settleDefaults(player: PlayerCore): void {
  const loaded = [player, ...neighboursOf(player)].flatMap((one) => {
    const state = findSaveState(one);
    return state ? { one, state } : [];
  });
  batchAround(player, () => {
    const edited = loaded.map(({ one, state }) => noteChoices(one, state));
    for (const [index, { one, state }] of loaded.entries()) displaceDefaults(one, state, edited[index]);
  });
}

/** From the first call on, the player's choices are held against new defaults after every change. */
export function saveStateOf(player: PlayerCore): SaveState {
  if (!player.saveState) {
    player.saveState = { choices: new Map(), displaced: new Map(), inStep: new Set() } satisfies SaveState;
    player.observe({ changed: () => settleDefaults(player) });
  }
  return player.saveState as SaveState;
}
