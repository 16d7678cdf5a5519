import type { SettingRow, TextOptions } from '../../bindings/index.js';
import { listOf } from '../../core/check/list-of.js';
import { anything, flag, list, oneOf, type Rules, shape } from '../../core/check/rules.js';
import { checkControl, isButton } from '../../core/controls/catalog.js';
import type { ButtonControl } from '../../core/controls/names.js';
import type { ContextOf, Definitions, NameOf } from '../../core/definition.js';
import { allActions } from '../../core/player/actions.js';
import type { Bindable } from '../../core/player/player.js';
import type { Properties } from '../element.js';

const SETTINGS: SettingRow['name'][] = ['deadZone', 'sensitivity', 'invert', 'invertX', 'invertY', 'repeat', 'toggle'];

export interface MenuOptions<Of extends Definitions = Definitions> extends TextOptions<Of> {
  /** The actions to list, in this order. Default: all that can be bound. */
  readonly actions?: readonly NameOf<Of>[];
  /** Actions that keep their controls, such as the one that leads to this menu. So do those that are not listed. */
  readonly locked?: readonly NameOf<Of>[];
  /** Lists of contexts that can be active at once, and so can conflict. */
  readonly together?: readonly (readonly ContextOf<Of>[])[];
  /** The settings that an action offers, where the usual ones do not suit. */
  readonly settings?: { readonly [Name in NameOf<Of>]?: readonly SettingRow['name'][] };
  /** Controls that open it, unless an active input binds them. Default `['Escape', 'PadSelect']`. */
  readonly openWith?: readonly ButtonControl[];
  /** False hides the button that opens it. */
  readonly button?: boolean;
}

/** The element, whose properties are its options. */
export interface MenuElement extends HTMLElement, Properties<MenuOptions> {
  openWith: readonly ButtonControl[];
  button: boolean;
}

export function menuRules(inputs: readonly Bindable[]): Rules {
  const actions = inputs.flatMap(allActions);
  const names = actions.map(({ name }) => name);
  const rules = {
    actions: listOf(oneOf(names)),
    locked: listOf(oneOf(names)),
    together: listOf(listOf(oneOf(actions.flatMap(({ definition }) => definition.options.context ?? [])))),
    settings: shape(Object.fromEntries(names.map((name) => [name, listOf(oneOf(SETTINGS))]))),
  };
  return {
    // Before anyone has joined, the names of the actions are not known.
    ...(inputs.length ? rules : { actions: list, locked: list, together: list, settings: anything }),
    openWith: listOf((control, name) => checkControl(control as string, isButton, name)),
    button: flag,
  };
}
