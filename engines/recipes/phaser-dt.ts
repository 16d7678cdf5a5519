import Phaser from 'phaser';
import type { Input } from 'tickwise';
import { sceneInput } from 'tickwise/phaser';
import { actions, hero, step } from './game-dt.js';

class Play extends Phaser.Scene {
  declare box: Phaser.GameObjects.Rectangle;
  declare player: Input<typeof actions>;

  create(): void {
    this.box = this.add.rectangle(0, 45, 16, 16, 0xff8800);
    this.player = sceneInput(this, actions);
  }

  override update(): void {
    step(this.player.actions);
    this.box.x = hero.x;
  }
}
new Phaser.Game({ width: 160, height: 90, scene: Play });
