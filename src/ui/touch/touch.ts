import type { TextOptions } from '../../bindings/index.js';
import { list, oneOf } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Bindable } from '../../core/player/player.js';
import { create, type ElementKind, type InputElement } from '../element.js';
import { followTouches } from './screen.js';
import { TOUCH_STYLES } from './styles.js';
import { planOf, type Widget } from './widgets.js';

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
export interface TouchControls extends InputElement {
  left: TouchOptions['left'];
  right: TouchOptions['right'];
  topLeft: TouchOptions['topLeft'];
  topRight: TouchOptions['topRight'];
  show: TouchOptions['show'];
}

export const TOUCH: ElementKind<TouchControls> = {
  tag: 'tickwise-touch',
  styles: TOUCH_STYLES,
  properties: { left: undefined, right: undefined, topLeft: undefined, topRight: undefined, show: 'auto' },
  attributes: ['show'],
  follow: followTouches,
};

/** Makes on-screen controls for the actions of an input or of controls. They cover the viewport once they are in the page. */
export function touchControls<Of extends Definitions>(
  input: Bindable<Of>,
  options: TouchOptions<Of> = {},
): TouchControls {
  const rules = { left: list, right: list, topLeft: list, topRight: list, show: oneOf(['auto', 'always', 'never']) };
  const controls = create(TOUCH, input, options, rules);
  const { left = [], right = [], topLeft = [], topRight = [] } = controls;
  for (const widget of [left, right, topLeft, topRight].flat()) planOf(input, widget);
  return controls;
}
