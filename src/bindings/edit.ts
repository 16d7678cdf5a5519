import { list, ofType } from '../core/check/rules.js';
import type { ButtonBinding } from '../core/controls/bindings.js';
import type { BindingOf, Definitions, NameOf, SettingsOf } from '../core/definition.js';
import { configure } from '../core/input/configure.js';
import type { Direction } from '../core/kind.js';
import type { ActionBindings } from '../core/mapper/index.js';
import type { Readable } from '../core/reader/reader.js';
import { batch } from './changes.js';
import { asInput, type Bindable } from './owner.js';
import {
  actionOf,
  allActions,
  canonical,
  defaultRows,
  type Entry,
  entriesOf,
  rebind,
  shorten,
  type Target,
  toEntry,
  toRow,
  writeRow,
} from './rows.js';

/** A direction is bound as a button is. */
type BindingAt<Of extends Definitions, At> = At extends { readonly direction: Direction }
  ? ButtonBinding
  : BindingOf<Of[(At extends { readonly action: infer Name } ? Name : At) & keyof Of]>;

/** The bindings of an action, or of one of its directions. */
export function getBindings<Of extends Definitions, const At extends Target<Of>>(
  bindable: Bindable<Of>,
  target: At,
): BindingAt<Of, At>[] {
  const input = asInput(bindable);
  const row = toRow(input, target);
  const bindings = row.direction ? entriesOf(input, row).map(shorten) : [...actionOf(input, row.action).bindings];
  return bindings as BindingAt<Of, At>[];
}

function checked(binding: unknown): Entry {
  ofType('object')(toEntry(binding), 'binding');
  return toEntry(binding);
}

/** Replaces the bindings of an action, or of one of its directions. */
export function setBindings<Of extends Definitions, const At extends Target<Of>>(
  bindable: Bindable<Of>,
  target: At,
  bindings: readonly BindingAt<Of, At>[],
): void {
  const input = asInput(bindable);
  const row = toRow(input, target);
  list(bindings, 'bindings');
  if (row.direction) writeRow(input, row, bindings.map(checked));
  else rebind(input, row.action, bindings);
}

/** Puts a direction, an action with its settings, or with no target everything, back to the game's defaults. */
export function resetBindings<Of extends Definitions>(bindable: Bindable<Of>, target?: Target<Of>): void {
  const input = asInput(bindable);
  const row = target === undefined ? undefined : toRow(input, target);
  batch(() => {
    for (const action of row ? [actionOf(input, row.action)] : allActions(input)) {
      const { name, definition } = action.slot;
      if (row?.direction) {
        writeRow(input, row, defaultRows(action).get(row.direction) ?? []);
      } else {
        if (canonical(action.bindings) !== canonical(definition.bindings)) rebind(input, name, definition.bindings);
        replaceSettings(input, action, {});
      }
    }
  });
}

/** Replaces all of the player's changes to an action's settings. */
export function replaceSettings(input: Readable, { slot }: ActionBindings, changes: object): void {
  if (canonical(changes) === canonical(slot.changes)) return;
  const cleared = Object.fromEntries(Object.keys(slot.changes).map((name) => [name, undefined]));
  configure(input, slot.name, { ...cleared, ...changes });
}

/** The defaults, for settings that neither the game nor the player has set. */
const UNSET = {
  deadZone: 0.2,
  sensitivity: 1,
  invert: false,
  invertX: false,
  invertY: false,
  repeat: false,
  toggle: false,
};

/** The settings that an action has now. `configure` changes them. */
export function getSettings<Of extends Definitions, Name extends NameOf<Of>>(
  bindable: Bindable<Of>,
  action: Name,
): SettingsOf<Of[Name]> {
  const { definition, options } = actionOf(asInput(bindable), action).slot;
  const known = { ...definition.type.settings, ...definition.type.tuning };
  const settings = Object.entries({ ...UNSET, ...options }).filter(([name]) => name in known);
  return Object.fromEntries(settings) as SettingsOf<Of[Name]>;
}
