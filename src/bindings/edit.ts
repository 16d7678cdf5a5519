import { list, ofType } from '../core/check/rules.js';
import type { ButtonBinding } from '../core/controls/bindings.js';
import type { BindingOf, Definitions, NameOf, SettingsOf } from '../core/definition.js';
import type { Direction } from '../core/kind.js';
import { actionOf } from '../core/player/actions.js';
import type { Bindable } from '../core/player/player.js';
import { type Entry, shorten, toEntry } from './entries.js';
import { editRow, rowAt, type Target } from './rows.js';

/** A direction is bound as a button is. */
type BindingAt<Of extends Definitions, At> = At extends { readonly direction: Direction }
  ? ButtonBinding
  : BindingOf<Of[(At extends { readonly action: infer Name } ? Name : At) & keyof Of]>;

/** The bindings of an action, or of one of its directions. */
export function getBindings<Of extends Definitions, const At extends Target<Of>>(
  input: Bindable<Of>,
  target: At,
): BindingAt<Of, At>[] {
  const { direction, entries, owner } = rowAt(input, target);
  return (direction ? entries.map(shorten) : [...owner.bindings]) as BindingAt<Of, At>[];
}

function checked(binding: unknown): Entry {
  ofType('object')(toEntry(binding), 'binding');
  return toEntry(binding);
}

/** Replaces the bindings of an action, or of one of its directions. */
export function setBindings<Of extends Definitions, const At extends Target<Of>>(
  input: Bindable<Of>,
  target: At,
  bindings: readonly BindingAt<Of, At>[],
): void {
  const row = rowAt(input, target);
  list(bindings, 'bindings');
  if (row.direction) editRow(row, () => bindings.map(checked));
  else row.player.rebind(row.owner, bindings);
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
  input: Bindable<Of>,
  action: Name,
): SettingsOf<Of[Name]> {
  const { definition, changes } = actionOf(input, action);
  const known = { ...definition.type.settings, ...definition.type.tuning };
  const settings = Object.entries({ ...UNSET, ...input.definitions[action].options, ...changes }).filter(
    ([name]) => name in known,
  );
  return Object.fromEntries(settings) as SettingsOf<Of[Name]>;
}
