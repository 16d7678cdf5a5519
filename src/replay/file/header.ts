import * as v from 'valibot';
import type { Definitions } from '../../core/definition.js';
import { createReader } from '../../core/reader/reader.js';
import { layOut } from '../../core/snapshot/layout.js';
import { type Described, rebuild } from './actions.js';
import { checkLimit, LIMITS } from './limits.js';
import { checkSettings, type Settings } from './settings.js';
import { fromJson } from './values.js';

/** The JSON of a file's first chunk. */
export interface Header {
  readonly tickRate: number;
  readonly actions: readonly Described[];
  /** For each player, the settings and the reader's `save()` at the start. */
  readonly settings: readonly Settings[];
  readonly saves: readonly (readonly number[])[];
  /** In ticks. 0 for no checksums. */
  readonly checksumEvery: number;
  readonly data?: unknown;
  readonly state?: unknown;
}

/** Refuses actions and players past the limits, before anything is made from them. Gives the actions' definitions. */
export function checkCast(actions: readonly Described[], players: number): Definitions {
  checkLimit('players', players);
  checkLimit('actions', actions.length);
  checkLimit('characters that describe its actions', JSON.stringify(actions).length);
  const definitions = rebuild(actions);
  checkLimit('bytes in a snapshot', layOut(definitions).length);
  return definitions;
}

/** Throws unless `json` is a header that a player can start from. */
export function readHeader(json: unknown): { header: Header; definitions: Definitions } {
  const upTo = (most: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));
  const schema = v.object({
    tickRate: v.number(),
    actions: v.array(v.object({ name: v.string(), kind: v.string(), options: v.looseObject({}) })),
    saves: v.pipe(v.array(v.array(upTo(255))), v.nonEmpty()),
    checksumEvery: upTo(LIMITS.ticks),
  });
  const [issue] = v.safeParse(schema, json, { abortEarly: true }).issues ?? [];
  if (issue) throw new Error(`${v.getDotPath(issue) ?? 'header'}: ${issue.message}`);

  const header = json as Header;
  const definitions = checkCast(header.actions, header.saves.length);
  checkSettings(header.settings, header.saves.length, layOut(definitions));
  const reader = createReader(definitions, { tickRate: header.tickRate });
  for (const save of header.saves) reader.restore(Uint8Array.from(save));
  for (const value of [header.data, header.state]) fromJson(value);
  return { header, definitions };
}
