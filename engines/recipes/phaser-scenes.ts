import Phaser from 'phaser';
import { button } from 'tickwise';
import { createControls, keepBindings } from 'tickwise/bindings';
import { gameSource, sceneInput } from 'tickwise/phaser';
import { controlsMenu } from 'tickwise/ui';
import { actions, step } from './game.js';

const titleActions = { start: button(['Enter', 'PadStart']) };

class Title extends Phaser.Scene {
  create(): void {
    sceneInput(this, titleActions, { controls, tick: ({ start }) => start.pressed && this.scene.start('play') });
  }
}

class Play extends Phaser.Scene {
  create(): void {
    sceneInput(this, actions, { controls, tick: step });
  }
}

const game = new Phaser.Game({ width: 160, height: 90, scene: [new Title('title'), new Play('play')] });
const scenes = [titleActions, actions];
const controls = createControls({ ...titleActions, ...actions }, { source: gameSource(game), scenes });
keepBindings(controls, 'my-game');
document.body.append(controlsMenu(controls));
