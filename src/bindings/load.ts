import * as v from 'valibot';
import { shape } from '../core/check/rules.js';
import { controlNames, findControl } from '../core/controls/catalog.js';
import type { Definitions } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import type { Direction } from '../core/kind.js';
import { routesOf } from '../core/kind.js';
import type { ActionBindings } from '../core/mapper/index.js';
import { batch } from './changes.js';
import { claimsOf, contestedDefaults } from './claims.js';
import { replaceSettings } from './edit.js';
import { asInput, type Bindable } from './owner.js';
import { checkMapping, type PlayersMapping, setMappings } from './pads.js';
import { Binding, Fields, List, Name, parseFile, type SavedFile } from './parse.js';
import {
  allActions,
  canonical,
  defaultRows,
  type Entry,
  inScheme,
  join,
  type Rows,
  SCHEMES,
  type Scheme,
  schemeOf,
  writeRows,
} from './rows.js';
import { listPath, type Path } from './save.js';

/** A part of a saved text that was left out, or a default that gave way to one. */
export interface Skipped {
  /** Where it is, such as `actions.move.up.keyboard`. */
  readonly path: string;
  readonly reason: string;
}

/** What an action will have after the load: its defaults, with the saved changes applied. */
interface ActionPlan {
  readonly action: ActionBindings;
  readonly rows: Rows;
  readonly settings: object;
  /** The lists that the text gave, by their paths. */
  readonly savedLists: Set<string>;
}

/** What loading a text would do to an input. */
export interface Plan {
  readonly actions: readonly ActionPlan[];
  readonly pads: readonly PlayersMapping[];
  /** The parts that were not understood. */
  readonly skipped: readonly Skipped[];
  /** The default lists that lose a control to the player's choice. */
  readonly displaced: readonly (Skipped & { readonly list: Path; readonly before: readonly Entry[] })[];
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

function readEntry(action: ActionBindings, direction: Direction | undefined, data: unknown): Entry {
  const binding = v.parse(Binding, data);
  const entry = { ...binding, control: binding.control.split('+').map(respell).join('+') };
  const { type } = action.slot.definition;
  if (!type.routes) fail('This action takes no bindings');
  routesOf(type, join(new Map([[direction, [entry]]])));
  return entry;
}

function readAction(action: ActionBindings, data: unknown, attempt: Attempt): ActionPlan {
  const { type } = action.slot.definition;
  const rows = defaultRows(action);
  const settings = {};
  const savedLists = new Set<string>();

  function readList(path: string, direction: Direction | undefined, scheme: string, data: unknown): void {
    if (!SCHEMES.includes(scheme as Scheme)) fail('This action has no such part');
    const saved = v.parse(List, data);
    const entries = saved.flatMap((one) => attempt(path, () => readEntry(action, direction, one)) ?? []);
    // If none of the saved controls is usable, keep the defaults. An empty list is the player's own choice.
    if (saved.length && !entries.length) return;
    savedLists.add(path);
    const before = rows.get(direction) ?? [];
    const after = before.filter((entry) => schemeOf(entry.control) !== scheme);
    const place = before.findIndex((entry) => schemeOf(entry.control) === scheme);
    after.splice(place < 0 ? after.length : place, 0, ...entries);
    rows.set(direction, [...new Map(after.map((entry) => [canonical(entry), entry])).values()]);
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

  each(`actions.${action.slot.name}`, data, (key, value, path) => {
    const direction = key as Direction;
    if (key === 'settings') each(path, value, readSetting);
    else if (rows.has(direction)) each(path, value, (scheme, list, path) => readList(path, direction, scheme, list));
    else readList(path, undefined, key, value);
  });
  return { action, rows, settings, savedLists };
}

/**
 * A game update may make F the default for grenade when the player has put jump on F. The player's choice wins, and the
 * default is removed. If the player put F on both on purpose, both lists are in the save, and both stay.
 */
function displaceDefaults(plans: readonly ActionPlan[]): Plan['displaced'] {
  const claims = plans.flatMap(({ action, rows }) => claimsOf(action, rows));
  return contestedDefaults(claims).flatMap(([lost, choice]) => {
    const { action, rows, savedLists } = plans.find((plan) => plan.action.slot.name === lost.action) as ActionPlan;
    const scheme = schemeOf(lost.control);
    const list = listPath(lost, scheme);
    const path = list.join('.');
    if (savedLists.has(path)) return [];
    rows.set(lost.direction, rows.get(lost.direction)?.filter(({ control }) => control !== lost.control) ?? []);
    const reason = `The default ${lost.control} of "${lost.action}" gives way to the player's choice for "${choice.action}".`;
    return { path, reason, list, before: inScheme(defaultRows(action).get(lost.direction), scheme) };
  });
}

export function planLoad(input: Input, file: SavedFile): Plan {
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

  const saved = new Map(file.actions);
  for (const name of saved.keys()) {
    if (!Object.hasOwn(input.definitions, name)) skip(`actions.${name}`, 'The game has no such action');
  }
  const actions = allActions(input).map((action) =>
    readAction(action, saved.has(action.slot.name) ? saved.get(action.slot.name) : {}, attempt),
  );
  const pads = file.pads.flatMap(
    ([id, mapping]) => attempt(`pads.${id}`, () => [checkMapping(id, readMapping(mapping))]) ?? [],
  );
  return { actions, pads, skipped, displaced: displaceDefaults(actions) };
}

export function applyPlan(input: Input, { actions, pads }: Pick<Plan, 'actions' | 'pads'>): void {
  batch(() => {
    for (const { action, rows, settings } of actions) {
      writeRows(input, action, rows);
      replaceSettings(input, action, settings);
    }
    setMappings(input, pads);
  });
}

/**
 * Gives the input the game's defaults under the changes in `text`, and returns what it had to skip. Text that cannot
 * be read throws, and changes nothing.
 */
export function loadBindings<Of extends Definitions>(bindable: Bindable<Of>, text: string): { skipped: Skipped[] } {
  const input = asInput(bindable);
  const plan = planLoad(input, parseFile(text));
  applyPlan(input, plan);
  return { skipped: [...plan.skipped, ...plan.displaced.map(({ path, reason }) => ({ path, reason }))] };
}
