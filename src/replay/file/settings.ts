import { list, shape } from '../../core/check/rules.js';
import { type Readable, readerOf, replaceChanges } from '../../core/reader/reader.js';
import type { Layout } from '../../core/snapshot/layout.js';
import type { Options } from '../../core/snapshot/slot.js';
import { pick } from './actions.js';

/** One player's reader settings: an object for each action, in the order of the snapshot. */
export type Settings = readonly Options[];

/** The latest ones, or those among the given `options` of each action. */
export const settingsOf = (target: Readable, options?: readonly Options[]): Settings =>
  readerOf(target).layout.slots.map((slot, i) => pick(options?.[i] ?? slot.options, slot.definition.type.settings));

export function checkSettings(settings: unknown, players: number, { slots }: Layout): void {
  list(settings, 'settings');
  const all = settings as unknown[][];
  if (all.length !== players) throw new Error('there are not settings for each player');
  for (const own of all) {
    list(own, 'settings');
    if (own.length !== slots.length) throw new Error('there are not settings for each action');
    for (const [i, slot] of slots.entries()) shape({ ...slot.definition.type.settings })(own[i], slot.name);
  }
}

export const applySettings = (target: Readable, settings: Settings): void => replaceChanges(target, settings.entries());
