import { KINDS } from '../../core/actions/all.js';
import { listOf } from '../../core/check/list-of.js';
import { list, ofType, range, shape, text } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { define } from '../../core/kind.js';
import { createReader } from '../../core/reader/reader.js';
import { type Layout, layOut } from '../../core/snapshot/layout.js';
import type { Described } from './actions.js';
import { checkActionsAndPlayers, type Header } from './header.js';
import { checkLimit, LIMITS, type Limits } from './limits.js';
import { refuseFile } from './refusal.js';
import { fromJson } from './values.js';

/** Makes a definition with no bindings. It checks its options as a game's does. */
function rebuild({ name, kind, options }: Described): [string, Definitions[string]] {
  for (const word of [name, kind]) text(word, 'name of an action or a kind');
  ofType('object')(options, 'options');
  const type = KINDS.find((known) => known.name === kind);
  if (!type) refuseFile('newer', `its action "${name}" is of the unknown kind "${kind}"`);
  return [name, define(type, [], options)];
}

export function checkSettings(settings: unknown, players: number, { slots }: Layout): void {
  listOf(list)(settings, 'settings');
  const all = settings as unknown[][];
  if (all.length !== players) throw new Error('there are not settings for each player');
  for (const own of all) {
    if (own.length !== slots.length) throw new Error('there are not settings for each action');
    for (const [i, slot] of slots.entries()) shape({ ...slot.definition.type.settings })(own[i], slot.name);
  }
}

/** Gives the header's actions, and throws unless a player can start from it. */
export function checkHeader(header: Header, limits: Limits): Definitions {
  const { tickRate, actions, saves } = header;
  range(1, 1000)(tickRate, 'tickRate');
  range(0, LIMITS.ticks, true)(header.checksumEvery, 'checksumEvery');
  list(actions, 'actions');
  listOf(listOf(range(0, 255, true)))(saves, 'saves');
  if (!saves.length) throw new Error('there is no player');
  checkActionsAndPlayers(actions, saves.length, limits);

  const definitions = Object.fromEntries(actions.map(rebuild));
  if (Object.keys(definitions).length < actions.length) throw new Error('two actions have the same name');
  const layout = layOut(definitions);
  checkLimit('snapshotBytes', layout.length, limits);
  checkSettings(header.settings, saves.length, layout);
  const reader = createReader(definitions, { tickRate });
  for (const save of saves) reader.restore(new Uint8Array(save));
  for (const value of [header.data, header.state]) fromJson(value);
  return definitions;
}
