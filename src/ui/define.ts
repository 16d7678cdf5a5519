import { register } from './element.js';
import { type ControlsMenu, MENU } from './menu/menu.js';
import { type ActionPrompt, PROMPT } from './prompt.js';
import type { TouchControls } from './touch/options.js';
import { TOUCH } from './touch/touch.js';

/** Registers the three elements, for a template that names their tags and sets their `input`. */
export function defineElements(): void {
  register(MENU);
  register(PROMPT);
  register(TOUCH);
}

declare global {
  interface HTMLElementTagNameMap {
    'tickwise-menu': ControlsMenu;
    'tickwise-prompt': ActionPrompt;
    'tickwise-touch': TouchControls;
  }
}
