import type { Use } from '../../bindings/conflicts.js';
import type { LabelOptions } from '../../bindings/labels.js';
import { devicesOf } from '../../bindings/neighbours.js';
import { asInput, ownerOf } from '../../bindings/owner.js';
import { actionOf, type Row } from '../../bindings/rows.js';
import type { TextOptions, Wording } from '../../bindings/wording.js';
import { findControl } from '../../core/controls/catalog.js';
import type { ButtonControl } from '../../core/controls/names.js';
import type { ContextOf, Definitions, NameOf } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import type { ActionBindings } from '../../core/mapper/index.js';
import type { Device } from '../../core/source/control.js';
import type { Questions } from './questions.js';

export const SETTINGS = ['deadZone', 'sensitivity', 'invert', 'invertX', 'invertY', 'repeat', 'toggle'] as const;
export type Setting = (typeof SETTINGS)[number];

export interface MenuOptions<Of extends Definitions = Definitions> extends TextOptions<Of> {
  /** The actions to list, in this order. Default: all that can be bound. */
  readonly actions?: readonly NameOf<Of>[];
  /** Actions that keep their controls, such as the one that leads to this menu. So do those that are not listed. */
  readonly locked?: readonly NameOf<Of>[];
  /** Lists of contexts that can be active at once, and so can conflict. */
  readonly together?: readonly (readonly ContextOf<Of>[])[];
  /** The settings that an action offers, where the usual ones do not suit. */
  readonly settings?: { readonly [Name in NameOf<Of>]?: readonly Setting[] };
  /** Controls that open it, unless an active input binds them. Default `['Escape', 'PadSelect']`. */
  readonly openWith?: readonly ButtonControl[];
  /** False hides the button that opens it. */
  readonly button?: boolean;
}

/** What the parts of the menu share. */
export interface Context {
  readonly input: Input;
  readonly options: MenuOptions & { readonly openWith: readonly ButtonControl[] };
  /** The actions that are listed. */
  readonly actions: readonly ActionBindings[];
  /** The kind of device that the player last used in the menu. */
  readonly using: Device['kind'];
  /** The pad that steers, or else the first. */
  readonly pad: Device | undefined;
  readonly pads: readonly Device[];
  /** A phone or a tablet, on which no key has been pressed. */
  readonly touchOnly: boolean;
  readonly words: Wording;
  readonly labels: LabelOptions;
  readonly questions: Questions;
  /** Shows a result, and has a screen reader say it. */
  announce(text: string): void;
}

type Menu = MenuOptions & { readonly input: Input | undefined };

/** The menus that are in a page. One must respect what another has locked. */
export const MENUS = /* @__PURE__ */ new Set<Menu>();

/** The menus of an input, or of controls and their inputs. */
export const menusOf = (owner: Input): Menu[] => [...MENUS].filter(({ input }) => input && ownerOf(input) === owner);

export function isLocked({ options }: Context, { action, input }: Pick<Use, 'action' | 'input'>): boolean {
  const { locked, actions } = input ? (menusOf(asInput(input))[0] ?? {}) : options;
  return !!locked?.includes(action) || actions?.includes(action) === false;
}

/** One player of several has only some kinds of device. */
export const hasDevice = (input: Pick<Input, 'devices'>, kind: Device['kind']): boolean =>
  devicesOf(input)?.some((device) => device.kind === kind) ?? true;

/** Whether the player has what it takes to press this control or chord. A custom one may be on any device. */
export const canPress = (input: Pick<Input, 'devices'>, chord: string): boolean =>
  chord
    .split('+')
    .map(findControl)
    .every((info) => !info || info.custom || hasDevice(input, info.device));

/** In a button's or a direction's bindings, a stick's name is its click. */
export const labelsFor = ({ input, labels }: Context, { action, direction }: Row): LabelOptions => ({
  ...labels,
  click: !!direction || actionOf(input, action).slot.lanes === 1,
});
