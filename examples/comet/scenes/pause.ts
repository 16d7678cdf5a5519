import Phaser from 'phaser';
import { sceneInput } from 'tickwise/phaser';
import { offerFile } from '../../shared/files.js';
import { systemActions } from '../actions.js';
import { addHeading } from '../art.js';
import { controls, rebinding } from '../game.js';
import { showMenu } from '../menu.js';
import type { Play } from './play.js';

export class Pause extends Phaser.Scene {
  create(): void {
    const { recorder } = this.scene.get<Play>('play');
    const resume = () => this.scene.stop().resume('play');

    addHeading(this, 'Paused');
    sceneInput(this, systemActions, { controls, tick: ({ pause }) => pause.pressed && resume() });
    const buttons = {
      resume,
      controls: () => rebinding.show(),
      options: () => this.scene.start('options', { back: 'pause' }),
      report: () => offerFile(recorder.save(), 'comet.tickwise'),
      quit: () => this.scene.stop('play').start('title'),
    };
    showMenu(this, buttons, resume);
  }
}
