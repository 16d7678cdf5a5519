import { shape } from '../core/check/rules.js';
import { controlNames, findControl } from '../core/controls/catalog.js';
import { allActions } from '../core/player/actions.js';
import { type Bindable, type PadSetUp, type PlayerAction, playerOf } from '../core/player/player.js';
import { canonical, type Entry, routesOfEntry, toEntry } from './entries.js';
import { checkSetUp } from './pads.js';
import { parseFile } from './parse.js';
import { type BoundRow, listsIn, rowsOf } from './rows.js';
import { fieldsOf, isObject } from './save.js';

/** A part of a saved text that was left out, or a default that gave way to one. */
export interface Skipped {
  /** Where it is, such as `actions.move.up.keyboard`. */
  readonly path: string;
  readonly reason: string;
}

/** What a text would give an input. */
export interface Load {
  /** By the JSON of `List.path`. */
  readonly lists: Map<string, readonly Entry[]>;
  readonly settings: Map<PlayerAction, Record<string, unknown>>;
  readonly pads: PadSetUp[];
  readonly sharedWith: ReadonlyMap<string, unknown>;
  /** The parts that were not understood. */
  readonly skipped: Skipped[];
}

/** More than there are keys. */
const LONGEST_LIST = 256;

const clip = (text: string): string => (text.length > 200 ? `${text.slice(0, 200)}…` : text);

function fail(reason: string): never {
  throw new Error(reason);
}

const SPELLINGS: ReadonlyMap<string, string> = /* @__PURE__ */ new Map(
  controlNames(Boolean).map((name) => [name.toLowerCase(), name]),
);

function respell(name: unknown): string {
  if (typeof name !== 'string') fail('It must be the name of a control');
  const found = SPELLINGS.get(name.trim().toLowerCase()) ?? findControl(name.trim())?.name;
  return found ?? fail(`${JSON.stringify(name)} is not a control`);
}

const entriesOf = (data: unknown): [string, unknown][] =>
  isObject(data) ? Object.entries(data) : fail('It must be an object');

function readEntry({ owner, direction }: BoundRow, data: unknown): Entry {
  const { control, ...options } = toEntry(data) ?? {};
  const parts = typeof control === 'string' ? control.split('+') : [control];
  const entry = { control: parts.map(respell).join('+'), ...options };
  if (!owner.definition.type.routes) fail('This action takes no bindings');
  routesOfEntry(owner.definition.type, direction, entry);
  return entry;
}

export function readSave(input: Bindable, text: string): Load {
  const file = parseFile(text);
  const sharedWith = fieldsOf(file.get('sharedWith'));
  const load: Load = { lists: new Map(), settings: new Map(), pads: [], sharedWith, skipped: [] };

  function skip(path: string, reason: string): void {
    load.skipped.push({ path: clip(path), reason: clip(reason).replace(/[^.?…]$/, '$&.') });
  }

  /** If `read` throws, the part at `path` is skipped. */
  function attempt(path: string, read: () => unknown): void {
    try {
      read();
    } catch (error) {
      skip(path, (error as Error).message);
    }
  }

  /** The order of an object's keys must not change the result. */
  function each(path: string, data: unknown, read: (key: string, value: unknown, path: string) => void): void {
    for (const [key, value] of entriesOf(data).sort(([a], [b]) => (a < b ? -1 : 1))) {
      attempt(`${path}.${key}`, () => read(key, value, `${path}.${key}`));
    }
  }

  function readList(row: BoundRow, scheme: string, data: unknown, path: string): void {
    const list = listsIn(row).find((one) => one.scheme === scheme) ?? fail('This action has no such part');
    if (!Array.isArray(data)) fail('It must be a list of controls');
    if (data.length > LONGEST_LIST) fail(`A list holds at most ${LONGEST_LIST} controls`);
    const entries: Entry[] = [];
    for (const one of data) attempt(path, () => entries.push(readEntry(row, one)));
    // If none of the saved controls is usable, keep the defaults. An empty list is the player's own choice.
    if (entries.length || !data.length) load.lists.set(canonical(list.path), entries);
  }

  function readSetting(action: PlayerAction, name: string, value: unknown): void {
    const { settings, tuning } = action.definition.type;
    shape({ ...settings, ...tuning })({ [name]: value }, 'settings');
    load.settings.set(action, { ...load.settings.get(action), [name]: JSON.parse(canonical(value)) });
  }

  function readAction(action: PlayerAction, data: unknown): void {
    const rows = rowsOf(playerOf(input), action);
    each(`actions.${action.name}`, data, (key, value, path) => {
      const part = rows.find(({ direction }) => direction === key);
      if (key === 'settings') each(path, value, (name, setting) => readSetting(action, name, setting));
      else if (part) each(path, value, (...field) => readList(part, ...field));
      else readList(rows[0], key, value, path);
    });
  }

  for (const key of file.keys()) {
    const hint = Object.hasOwn(input.definitions, key) ? '. An action belongs inside "actions"' : '';
    if (!['version', 'actions', 'pads', 'sharedWith'].includes(key)) skip(key, `A save has no such part${hint}`);
  }
  const saved = fieldsOf(file.get('actions'));
  for (const name of saved.keys()) {
    if (!Object.hasOwn(input.definitions, name)) skip(`actions.${name}`, 'The game has no such action');
  }
  for (const action of allActions(input).filter(({ name }) => saved.has(name))) {
    attempt(`actions.${action.name}`, () => readAction(action, saved.get(action.name)));
  }
  for (const [id, mapping] of fieldsOf(file.get('pads'))) {
    const controls = (): object =>
      Object.fromEntries(
        entriesOf(mapping)
          .map((names) => names.map(respell))
          .sort(),
      );
    attempt(`pads.${id}`, () => load.pads.push(checkSetUp(id, controls())));
  }
  return load;
}
