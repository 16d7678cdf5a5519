import * as v from 'valibot';
import { KINDS } from '../../core/actions/all.js';
import type { Definitions } from '../../core/definition.js';
import { define } from '../../core/kind.js';
import { createReader } from '../../core/reader/reader.js';
import { layOut } from '../../core/snapshot/layout.js';
import type { Described } from './actions.js';
import { checkActionsAndPlayers, type Header } from './header.js';
import { checkLimit, LIMITS, type Limits } from './limits.js';
import { refuseFile } from './refusal.js';
import { checkSettings } from './settings.js';
import { checkJson } from './values.js';

/** Makes definitions with no bindings. They check their options as a game's do. */
function rebuild(actions: readonly Described[]): Definitions {
  const entries = actions.map(({ name, kind, options }) => {
    const type = KINDS.find((known) => known.name === kind);
    return [
      name,
      define(type ?? refuseFile('newer', `its action "${name}" is of the unknown kind "${kind}"`), [], options),
    ];
  });
  const definitions = Object.fromEntries(entries);
  if (Object.keys(definitions).length < actions.length) throw new Error('two actions have the same name');
  return definitions;
}

/** Throws unless `json` is a header that a player can start from. */
export function readHeader(json: unknown, limits: Limits): { header: Header; definitions: Definitions } {
  const upTo = (most: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));
  const schema = v.object({
    tickRate: v.number(),
    actions: v.array(v.object({ name: v.string(), kind: v.string(), options: v.object({}) })),
    saves: v.pipe(v.array(v.array(upTo(255))), v.nonEmpty()),
    checksumEvery: upTo(LIMITS.ticks),
  });
  const [issue] = v.safeParse(schema, json, { abortEarly: true }).issues ?? [];
  if (issue) throw new Error(`${v.getDotPath(issue) ?? 'header'}: ${issue.message}`);

  const header = json as Header;
  checkActionsAndPlayers(header.actions, header.saves.length, limits);
  const definitions = rebuild(header.actions);
  checkLimit('snapshotBytes', layOut(definitions).length, limits);
  checkSettings(header.settings, header.saves.length, layOut(definitions));
  const reader = createReader(definitions, { tickRate: header.tickRate });
  for (const save of header.saves) reader.restore(new Uint8Array(save));
  for (const value of [header.data, header.state]) checkJson(value);
  return { header, definitions };
}
