export { defineElements } from './define.js';
export { type ControlsMenu, controlsMenu } from './menu/menu.js';
export type { MenuOptions } from './menu/options.js';
export { type NavigateOptions, navigate } from './navigate/navigate.js';
export { type ActionPrompt, actionPrompt, type PromptOptions } from './prompt.js';
export { type TouchControls, type TouchOptions, touchControls } from './touch/touch.js';
export type { Widget } from './touch/widgets.js';
