import { list, oneOf } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Bindable } from '../../core/player/player.js';
import { create, type ElementKind } from '../element.js';
import type { TouchControls, TouchOptions } from './options.js';
import { followTouches } from './screen.js';
import { TOUCH_STYLES } from './styles.js';
import { planOf } from './widgets.js';

export const TOUCH: ElementKind<TouchControls> = {
  tag: 'tickwise-touch',
  styles: TOUCH_STYLES,
  rules: () => ({ left: list, right: list, topLeft: list, topRight: list, show: oneOf(['auto', 'always', 'never']) }),
  defaults: { show: 'auto' },
  attributes: ['show'],
  follow: followTouches,
};

/** Makes on-screen controls for the actions of an input or of controls. They cover the viewport once they are in the page. */
export function touchControls<Of extends Definitions>(
  input: Bindable<Of>,
  options: TouchOptions<Of> = {},
): TouchControls {
  const controls = create(TOUCH, input, options);
  const { left = [], right = [], topLeft = [], topRight = [] } = controls;
  for (const widget of [left, right, topLeft, topRight].flat()) planOf(input, widget);
  return controls;
}
