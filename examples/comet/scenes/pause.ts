import Phaser from 'phaser';
import { offerFile } from '../../shared/files.js';
import { find } from '../../shared/page.js';
import { addHeading } from '../art.js';
import { rebinding } from '../game.js';
import { showMenu } from '../menu.js';
import type { Play } from './play.js';

export class Pause extends Phaser.Scene {
  create(): void {
    const { recorder, pause } = this.scene.get<Play>('play');
    const resume = () => pause.set(false);

    addHeading(this, 'Paused');
    // On Windows the right click that paused would open the browser's menu over this one.
    find('#pause').oncontextmenu = (event) => event.preventDefault();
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
