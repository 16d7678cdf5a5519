import Phaser from 'phaser';
import { createControls, keepBindings } from 'tickwise/bindings';
import { gameSource } from 'tickwise/phaser';
import { controlsMenu, touchControls } from 'tickwise/ui';
import { find } from '../shared/page.js';
import { pause, playActions } from './actions.js';
import { SIZE } from './sim.js';

export const game = new Phaser.Game({
  parent: find('.stage'),
  width: SIZE,
  height: SIZE,
  banner: false,
  audio: { noAudio: true },
  input: { keyboard: false, mouse: false, touch: false },
});

export const source = gameSource(game);

/** The player's bindings and settings. Every scene, prompt and on-screen control shares them. */
export const controls = createControls({ ...playActions, pause }, { source });
keepBindings(controls, 'comet-bindings');

// Pause is locked, so that no rebind can take away the way back to this menu.
export const rebinding = controlsMenu(controls, { button: false, openWith: [], locked: ['pause'] });

find('.console').append(
  rebinding,
  touchControls(controls, { left: [{ stick: 'move', floating: true }], right: ['dash'], topRight: ['pause'] }),
);
