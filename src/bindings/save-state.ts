import type { PlayerCore } from '../core/player/player.js';

/** One list of controls, as it was when the player chose it. */
export interface Choice {
  readonly controls: string;
  /** The actions that then had one of those controls too. Saves from before 0.3 do not say. */
  readonly sharedWith: readonly string[] | undefined;
}

/** What is known of a player whose bindings have been loaded. Both maps are by `List.key`. */
export interface SaveState {
  readonly choices: Map<string, Choice>;
  /** The defaults that give way to a choice, with the action that has the control instead. */
  readonly displaced: Map<string, ReadonlyMap<string, string>>;
  /** For each call of `keepBindings`, what gives all the players who are kept in the same text. */
  readonly inStep: Set<() => readonly PlayerCore[]>;
}

export const findSaveState = (player: PlayerCore): SaveState | undefined => player.saveState as SaveState | undefined;
