import Phaser from 'phaser';
import { paintTextures } from '../art.js';

/** Lies behind all the other scenes. */
export class Sky extends Phaser.Scene {
  create(): void {
    paintTextures(this);
    this.add.image(0, 0, 'sky').setOrigin(0);
  }
}
