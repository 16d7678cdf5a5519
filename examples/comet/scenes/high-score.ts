import Phaser from 'phaser';
import { find } from '../../shared/page.js';
import { addHeading, addText } from '../art.js';
import { showMenu } from '../menu.js';
import { addScore, isHighScore } from '../saved.js';
import { SIZE } from '../sim.js';

export class HighScore extends Phaser.Scene {
  create({ score }: { score: number }): void {
    const isHigh = isHighScore(score);
    addHeading(this, isHigh ? 'High score' : 'Game over');
    addText(this, SIZE / 2, 260, `${score}`, 110).setColor('#fde68a');

    // A plain text field. On a pad, `navigate` opens a letter picker for it.
    const name = find<HTMLInputElement>('#name');
    find('label:has(#name)').hidden = !isHigh;
    const done = () => {
      if (isHigh) addScore(name.value.trim().toUpperCase() || name.placeholder, score);
      this.scene.start('title');
    };
    showMenu(this, { done }, done);
  }
}
