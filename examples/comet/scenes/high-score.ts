import Phaser from 'phaser';
import { find } from '../../shared/page.js';
import { addHeading, addText } from '../art.js';
import { showMenu } from '../menu.js';
import { NO_NAME, nameScore } from '../saved.js';
import { SIZE } from '../sim.js';

// A plain text field. On a pad, `navigate` opens a letter picker for it.
const name = find<HTMLInputElement>('#name');
name.placeholder = NO_NAME;

// A mouse clicks these. Keys and pads have their own ways to type, so the letters never take the focus.
for (const letter of 'ABCDEFGHIJKLMNOPQRSTUVWXYZ⌫') {
  const key = find('#letters').appendChild(document.createElement('span'));
  key.textContent = letter;
  key.onmousedown = (event) => event.preventDefault();
  key.onclick = () => {
    name.value = letter === '⌫' ? name.value.slice(0, -1) : (name.value + letter).slice(0, name.maxLength);
    name.dispatchEvent(new Event('input'));
  };
}

export class HighScore extends Phaser.Scene {
  create({ score, id }: { score: number; id?: number }): void {
    const isHigh = id !== undefined;
    addHeading(this, isHigh ? 'High score' : 'Game over');
    addText(this, SIZE / 2, 260, `${score}`, 110).setColor('#fde68a');

    find('label:has(#name)').hidden = find('#letters').hidden = !isHigh;
    name.value = '';
    name.oninput = () => nameScore(id, name.value.trim().toUpperCase());
    const done = () => this.scene.start('title');
    showMenu(this, { done }, done);
  }
}
