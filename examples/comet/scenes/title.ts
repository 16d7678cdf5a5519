import Phaser from 'phaser';
import { addComet, addText } from '../art.js';
import { showMenu } from '../menu.js';
import { addPrompts } from '../prompts.js';
import { saved } from '../saved.js';
import { SIZE } from '../sim.js';

export class Title extends Phaser.Scene {
  declare comet: Phaser.GameObjects.Image;

  create(): void {
    this.comet = addComet(this);
    addText(this, SIZE / 2, 160, 'COMET', 120);
    addText(this, SIZE / 2, 300, 'Catch the stars. Dash through the rocks.', 30).setAlpha(0.8);
    for (const [rank, { name, score }] of saved.scores.entries()) {
      const y = 560 + rank * 44;
      addText(this, 290, y, `${rank + 1}  ${name}`, 30)
        .setOrigin(0, 0.5)
        .setColor('#fde68a');
      addText(this, 510, y, `${score}`, 30).setOrigin(1, 0.5);
    }

    addPrompts(this, '{move}\xa0Move    {dash}\xa0Dash');
    showMenu(this, {
      play: () => this.scene.start('play'),
      options: () => this.scene.start('options', { back: 'title' }),
    });
  }

  override update(time: number): void {
    this.comet.setPosition(SIZE / 2 + Math.cos(time / 600) * 300, 160 + Math.sin(time / 600 - 0.3) * 90);
  }
}
