import { register } from './element.js';
import { ControlsMenu } from './menu/menu.js';
import { ActionPrompt } from './prompt.js';
import { TouchControls } from './touch/touch.js';

/** Registers the three elements, for a template that names their tags and sets their `input`. */
export function defineElements(): void {
  for (const type of [ControlsMenu, ActionPrompt, TouchControls]) register(type);
}

declare global {
  interface HTMLElementTagNameMap {
    'tickwise-menu': ControlsMenu;
    'tickwise-prompt': ActionPrompt;
    'tickwise-touch': TouchControls;
  }
}
