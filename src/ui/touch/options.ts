import type { TextOptions } from '../../bindings/index.js';
import type { Definitions, NameOf } from '../../core/definition.js';
import type { InputElement, Properties } from '../element.js';

/** A stick or an axis by name, or axes for `x` and `y` and buttons for single directions. */
export type Steerable<Name> = Name | { readonly [Part in 'x' | 'y' | 'left' | 'right' | 'up' | 'down']?: Name };

/**
 * One on-screen control. An action's name alone gives a button for a button, and a stick for a stick, an axis or a
 * cursor. A stick's `hold` is a button that is down while the stick is pushed.
 */
export type Widget<Of extends Definitions = Definitions> =
  | NameOf<Of>
  | { readonly stick: Steerable<NameOf<Of>>; readonly floating?: boolean; readonly hold?: NameOf<Of> }
  | { readonly dpad: Steerable<NameOf<Of>>; readonly diagonals?: boolean };

export interface TouchOptions<Of extends Definitions = Definitions> extends TextOptions<Of> {
  /** The widgets under each thumb, from the edge inward. With neither side given, both are made from the actions. */
  readonly left?: readonly Widget<Of>[];
  readonly right?: readonly Widget<Of>[];
  /** Small buttons in the top corners, as for Pause. */
  readonly topLeft?: readonly Widget<Of>[];
  readonly topRight?: readonly Widget<Of>[];
  /** `'auto'`, the default, shows them while touch is in use. */
  readonly show?: 'auto' | 'always' | 'never';
}

/** `<tickwise-touch>`: on-screen sticks, d-pads and buttons. */
export interface TouchControls extends InputElement, Properties<TouchOptions> {}
