import Phaser from 'phaser';
import { sceneInput } from 'tickwise/phaser';
import { actions, hero, step } from './game.js';

class Play extends Phaser.Scene {
  create(): void {
    const box = this.add.rectangle(0, 45, 16, 16, 0xff8800);
    sceneInput(this, actions, { tick: step, render: () => box.setX(hero.x) });
  }
}
new Phaser.Game({ width: 160, height: 90, scene: Play });
