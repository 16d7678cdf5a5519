export { type SceneInputOptions, sceneInput } from './phaser-input.js';
export { type SceneMenu, type SceneMenuItem, type SceneMenuOptions, sceneMenu } from './phaser-menu.js';
export { type ScenePromptOptions, scenePrompt } from './phaser-prompt.js';
export { gameSource } from './phaser-source.js';
