import type { LabelOptions, Use, Words } from '../../bindings/index.js';
import type { ButtonControl } from '../../core/controls/names.js';
import type { Bindable } from '../../core/player/player.js';
import type { Device } from '../../core/source/control.js';
import type { MenuOptions } from './options.js';
import type { Questions } from './questions.js';

/** What the parts of the open dialog share. */
export interface Context {
  /** The player whose controls are shown. */
  readonly input: Bindable;
  readonly options: MenuOptions & { readonly openWith: readonly ButtonControl[] };
  /** The names of the actions that are listed. */
  readonly actions: readonly string[];
  /** The actions whose empty directions the player has asked to see. */
  readonly unfolded: Set<string>;
  /** The kind of device that the player last used in the menu. */
  readonly using: Device['kind'];
  /** The pad that steers, or else the first. */
  readonly pad: Device | undefined;
  readonly pads: readonly Device[];
  /** A phone or a tablet, on which no key has been pressed. */
  readonly touchOnly: boolean;
  readonly words: Words;
  readonly labels: LabelOptions;
  readonly questions: Questions;
  /** Whether this menu, or for another player's action theirs, keeps the action's controls. */
  isLocked(use: Pick<Use, 'action' | 'input'>): boolean;
  /** Shows a result, and has a screen reader say it. */
  announce(text: string): void;
}
