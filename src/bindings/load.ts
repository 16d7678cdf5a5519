import * as v from 'valibot';
import { shape } from '../core/check/rules.js';
import { controlNames, findControl } from '../core/controls/catalog.js';
import type { Definitions } from '../core/definition.js';
import { type Direction, routesOf } from '../core/kind.js';
import { allActions } from '../core/player/actions.js';
import { type Bindable, type PadSetUp, type PlayerAction, playerOf } from '../core/player/player.js';
import { saveStateOf, settleDefaults, untouched } from './choices.js';
import { checkSetUp, replaceSetUps } from './pads.js';
import { Binding, ControlList, Fields, Name, parseFile } from './parse.js';
import { batchAround, neighboursOf } from './rivals.js';
import {
  canonical,
  currentRows,
  defaultRows,
  type Entry,
  join,
  listKey,
  listsOf,
  SCHEMES,
  type Scheme,
  sameRows,
  withList,
} from './rows.js';
import { fieldsOf } from './save.js';
import { findSaveState } from './save-state.js';

/** A part of a saved text that was left out, or a default that gave way to one. */
export interface Skipped {
  /** Where it is, such as `actions.move.up.keyboard`. */
  readonly path: string;
  readonly reason: string;
}

/** What a save says of one action. */
interface SavedAction {
  readonly action: PlayerAction;
  /** By `List.key`. */
  readonly lists: ReadonlyMap<string, readonly Entry[]>;
  readonly settings: Record<string, unknown>;
}

/** What a text would give an input. */
export interface Load {
  readonly actions: readonly SavedAction[];
  readonly pads: readonly PadSetUp[];
  readonly sharedWith: ReadonlyMap<string, unknown>;
  /** The parts that were not understood. */
  readonly skipped: readonly Skipped[];
}

/** Runs `read`, and if that throws, reports the part at `path` as skipped. */
type Attempt = <Result>(path: string, read: () => Result) => Result | undefined;

const clip = (text: string): string => (text.length > 200 ? `${text.slice(0, 200)}…` : text);

function fail(reason: string): never {
  throw new Error(reason);
}

const SPELLINGS: ReadonlyMap<string, string> = /* @__PURE__ */ new Map(
  controlNames(Boolean).map((name) => [name.toLowerCase(), name]),
);

function respell(name: unknown): string {
  const trimmed = v.parse(Name, name).trim();
  return (
    SPELLINGS.get(trimmed.toLowerCase()) ??
    findControl(trimmed)?.name ??
    fail(`${JSON.stringify(name)} is not a control`)
  );
}

const readMapping = (data: unknown): object =>
  Object.fromEntries(
    v
      .parse(Fields, data)
      .map((names) => names.map(respell))
      .sort(),
  );

function readEntry(action: PlayerAction, direction: Direction | undefined, data: unknown): Entry {
  const binding = v.parse(Binding, data);
  const entry = { ...binding, control: binding.control.split('+').map(respell).join('+') };
  const { type } = action.definition;
  if (!type.routes) fail('This action takes no bindings');
  routesOf(type, join(new Map([[direction, [entry]]])));
  return entry;
}

function readAction(action: PlayerAction, data: unknown, attempt: Attempt): SavedAction {
  const { type } = action.definition;
  const rows = defaultRows(action);
  const settings = {};
  const lists = new Map<string, Entry[]>();

  function readList(path: string, direction: Direction | undefined, scheme: string, data: unknown): void {
    if (!SCHEMES.includes(scheme as Scheme)) fail('This action has no such part');
    const saved = v.parse(ControlList, data);
    const entries = saved.flatMap((one) => attempt(path, () => readEntry(action, direction, one)) ?? []);
    // If none of the saved controls is usable, keep the defaults. An empty list is the player's own choice.
    if (saved.length && !entries.length) return;
    lists.set(listKey({ action: action.name, direction }, scheme as Scheme), entries);
  }

  function readSetting(name: string, value: unknown): void {
    shape({ ...type.settings, ...type.tuning })({ [name]: value }, 'settings');
    Object.assign(settings, { [name]: JSON.parse(canonical(value)) });
  }

  function each(path: string, data: unknown, read: (key: string, value: unknown, path: string) => void): void {
    const fields = attempt(path, () => v.parse(Fields, data)) ?? [];
    // The order of the keys must not change the order of the bindings.
    fields.sort(([a], [b]) => (a < b ? -1 : 1));
    for (const [key, value] of fields) attempt(`${path}.${key}`, () => read(key, value, `${path}.${key}`));
  }

  each(`actions.${action.name}`, data, (key, value, path) => {
    const direction = key as Direction;
    if (key === 'settings') each(path, value, readSetting);
    else if (rows.has(direction)) each(path, value, (scheme, list, path) => readList(path, direction, scheme, list));
    else readList(path, undefined, key, value);
  });
  return { action, lists, settings };
}

export function readSave(input: Bindable, text: string): Load {
  const file = parseFile(text);
  const skipped: Skipped[] = [];
  const skip = (path: string, reason: string): undefined =>
    void skipped.push({ path: clip(path), reason: clip(reason).replace(/[^.?…]$/, '$&.') });
  const attempt: Attempt = (path, read) => {
    try {
      return read();
    } catch (error) {
      return skip(path, (error as Error).message);
    }
  };

  for (const key of file.fields.keys()) {
    const hint = Object.hasOwn(input.definitions, key) ? '. An action belongs inside "actions"' : '';
    if (!['version', 'actions', 'pads', 'sharedWith'].includes(key)) skip(key, `A save has no such part${hint}`);
  }
  const saved = new Map(file.actions);
  for (const name of saved.keys()) {
    if (!Object.hasOwn(input.definitions, name)) skip(`actions.${name}`, 'The game has no such action');
  }
  const actions = allActions(input).map((action) =>
    readAction(action, saved.has(action.name) ? saved.get(action.name) : {}, attempt),
  );
  const pads = file.pads.flatMap(
    ([id, mapping]) => attempt(`pads.${id}`, () => [checkSetUp(id, readMapping(mapping))]) ?? [],
  );
  return { actions, pads, skipped, sharedWith: fieldsOf(file.fields.get('sharedWith')) };
}

/** Returns the parts that were skipped, and the defaults that now give way. */
export function applyLoad(input: Bindable, { actions, pads, sharedWith, skipped }: Load): Skipped[] {
  const player = playerOf(input);
  const { choices, displaced } = saveStateOf(player);

  function apply({ action, lists, settings }: SavedAction): void {
    const rows = defaultRows(action);
    for (const list of listsOf(action)) {
      const entries = lists.get(list.key) ?? untouched(player, list);
      if (canonical(entries) === canonical(list.defaults)) continue;
      const row = withList(rows.get(list.direction), list.scheme, entries);
      rows.set(list.direction, [...new Map(row.map((entry) => [canonical(entry), entry])).values()]);
    }
    // A rebind lets go of what is held, and a save does not keep the order between keys and pad buttons.
    if (!sameRows(rows, currentRows(action))) player.rebind(action, join(rows));
    if (canonical(settings) !== canonical(action.changes)) player.update(action, { changes: settings });
    for (const { key, entries } of listsOf(action)) {
      const names = sharedWith.get(key);
      choices.delete(key);
      if (!lists.has(key)) continue;
      choices.set(key, { controls: canonical(entries), sharedWith: Array.isArray(names) ? names : undefined });
      displaced.delete(key);
    }
  }

  batchAround(player, () => {
    for (const saved of actions) apply(saved);
    replaceSetUps(player, pads);
    settleDefaults(player);
  });

  const gaveWay = [player, ...neighboursOf(player)].flatMap((one) =>
    [...(findSaveState(one)?.displaced ?? [])].flatMap(([key, lost]) =>
      [...lost].flatMap(([control, winner]) => {
        const reason = `The default ${control} of "${key.split('.')[0]}" gives way to the player's choice for "${winner}".`;
        return one === player || player.actions.has(winner) ? { path: `actions.${key}`, reason } : [];
      }),
    ),
  );
  return [...skipped, ...gaveWay];
}

/**
 * Gives the input the game's defaults under the changes in `text`, and returns what it had to skip. Text that cannot
 * be read throws, and changes nothing.
 */
export function loadBindings<Of extends Definitions>(input: Bindable<Of>, text: string): { skipped: Skipped[] } {
  playerOf(input);
  return { skipped: applyLoad(input, readSave(input, text)) };
}
