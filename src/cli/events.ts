import type { Kind } from '../core/kind.js';
import { createReader, readerOf } from '../core/reader/reader.js';
import type { Options } from '../core/snapshot/slot.js';
import { describe } from '../replay/file/actions.js';
import type { Settings } from '../replay/file/header.js';
import { type Contents, checksumAt } from '../replay/file/recording.js';
import { Cursor } from '../replay/play/cursor.js';
import { hex } from './output.js';

/** One line of a dump. Ticks count from 1, and tick 0 is the start. */
export type DumpLine = { readonly tick: number } & (
  | { readonly player: number; readonly action: string; readonly [field: string]: unknown }
  | { readonly player: number; readonly settings: Readonly<Record<string, Options>> }
  | { readonly paused: boolean }
  | { readonly checksum: string }
);

/** What a recording says of itself. `data` is as the file has it, since JSON can hold that. */
export function summarise(file: Contents): object {
  const { version, length, duration, tickRate, players, complete, checksumEvery, header } = file;
  const facts = { version, length, duration, tickRate, players, complete, checksumEvery };
  return { ...facts, hasState: header.state !== undefined, data: header.data, actions: describe(file.definitions) };
}

/** Returns a function that gives the action's fields if any changed on this tick. */
function watch(
  action: unknown,
  atRest: unknown,
  { levels = [], pulses = [], field: fieldOf }: Kind,
): () => object | undefined {
  function read(from: unknown, field: string): unknown {
    const value = fieldOf ? fieldOf(from as never, field) : (from as Record<string, unknown>)[field];
    return value instanceof Uint8Array ? Buffer.from(value).toString('hex') : value;
  }
  const last = levels.map((field) => read(atRest, field));
  const isSet = (field: string): unknown => read(action, field);
  const hasMoved = (field: string, i: number): boolean => read(action, field) !== last[i];
  return () => {
    if (!levels.some(hasMoved) && !pulses.some(isSet)) return undefined;
    for (const [i, field] of levels.entries()) last[i] = read(action, field);
    return Object.fromEntries([...levels, ...pulses.filter(isSet)].map((field) => [field, read(action, field)]));
  };
}

/** Each action's settings by its name. Those with none are left out. */
export function namedSettings(cursor: Cursor, player: number): Record<string, Options> {
  const { slots } = readerOf(cursor.readers[player]).layout;
  const named = cursor.settings[player].map((own, i) => [slots[i].name, own] as const);
  return Object.fromEntries(named.filter(([, own]) => Object.keys(own).length));
}

/** All that a game saw, as a list for each tick. It is the same for two files that play alike, however their bits flip. */
export function* eventsOf(file: Contents, onProgress?: (part: number) => void): Generator<DumpLine[]> {
  const cursor = new Cursor(file);
  const atRest = createReader(file.definitions).actions;
  const watches = cursor.readers.flatMap((reader, player) =>
    readerOf(reader).layout.slots.map(({ name, definition }) => ({
      player,
      action: name,
      news: watch(reader.actions[name], atRest[name], definition.type),
    })),
  );
  let settings: readonly Settings[] = [];
  let paused = false;

  do {
    const tick = cursor.position;
    const events: DumpLine[] = [];
    if (tick % 256 === 0) onProgress?.(tick / (file.length || 1));
    for (const [player, own] of cursor.settings === settings ? [] : cursor.settings.entries()) {
      const isNew = JSON.stringify(own) !== JSON.stringify(settings[player]);
      if (isNew) events.push({ tick, player, settings: namedSettings(cursor, player) });
    }
    settings = cursor.settings;
    if (cursor.inPause !== paused) events.push({ tick, paused: !paused });
    paused = cursor.inPause;
    for (const { player, action, news } of tick ? watches : []) {
      const fields = news();
      if (fields) events.push({ tick, player, action, ...fields });
    }
    const checksum = checksumAt(file, tick);
    if (checksum !== undefined) events.push({ tick, checksum: hex(checksum) });
    yield events;
  } while (cursor.tick());
}
