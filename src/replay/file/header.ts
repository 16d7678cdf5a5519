import { type Readable, readerOf } from '../../core/reader/reader.js';
import type { Options } from '../../core/snapshot/slot.js';
import { type Described, describe, pick } from './actions.js';
import { checkLimit, LIMITS, type Limits } from './limits.js';

/** One player's reader settings: an object for each action, in the order of the snapshot. */
export type Settings = readonly Options[];

/** The JSON of a file's first chunk. */
export interface Header {
  readonly tickRate: number;
  readonly actions: readonly Described[];
  /** For each player, the settings and the reader's `save()` at the start. */
  readonly settings: readonly Settings[];
  readonly saves: readonly (readonly number[])[];
  /** In ticks. 0 for no checksums. */
  readonly checksumEvery: number;
  /** These two are from `toJson`. */
  readonly data?: unknown;
  readonly state?: unknown;
  /** The inputs had been played before tick 1. Without this, `judge` takes them for new ones. */
  readonly usedInput?: boolean;
}

/** The latest settings, or those among the given `options` of each action. */
export const settingsOf = (target: Readable, options?: readonly Options[]): Settings =>
  readerOf(target).layout.slots.map((slot, i) => pick(options?.[i] ?? slot.options, slot.definition.type.settings));

/** The header of a recording that starts where `players` are now. */
export const takeHeader = (
  players: readonly Readable[],
  { settings, ...own }: Pick<Header, 'settings' | 'checksumEvery' | 'data' | 'state'>,
): Header => ({
  tickRate: players[0].tickRate,
  actions: describe(players[0].definitions),
  settings,
  saves: players.map((player) => [...player.save()]),
  ...own,
  usedInput: players.some((player) => readerOf(player).before.subarray(1).some(Boolean)) || undefined,
});

/** A player's snapshot before tick 1. It lies in a save after two words. */
export const snapshotBefore = ({ saves }: Header, length: number, player = 0): Uint8Array =>
  Uint8Array.from(saves[player].slice(8, 8 + length));

/** Refuses actions and players past the limits, before anything is made from them. */
export function checkActionsAndPlayers(actions: readonly Described[], players: number, limits: Limits = LIMITS): void {
  checkLimit('players', players, limits);
  checkLimit('actions', actions.length, limits);
  checkLimit('actionCharacters', JSON.stringify(actions).length, limits);
}
