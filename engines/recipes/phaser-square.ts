import Phaser from 'phaser';
import { ARROWS, button, stick, WASD } from 'tickwise';
import { keepBindings } from 'tickwise/bindings';
import { sceneInput } from 'tickwise/phaser';
import { controlsMenu } from 'tickwise/ui';

const actions = { jump: button(['Space', 'PadSouth'], { buffer: 100 }), move: stick([WASD, ARROWS, 'PadLeftStick']) };

class Play extends Phaser.Scene {
  create(): void {
    const square = this.physics.add.existing(this.add.rectangle(40, 160, 24, 24, 0xff8800));
    const body = (square.body as Phaser.Physics.Arcade.Body).setCollideWorldBounds(true).setGravityY(900);
    const input = sceneInput(this, actions, {
      tick({ jump, move }) {
        body.setVelocityX(move.x * 200);
        if (body.onFloor() && jump.consume()) body.setVelocityY(-400);
      },
    });
    keepBindings(input, 'square');
    const menu = document.body.appendChild(controlsMenu(input));
    this.events.once('shutdown', () => menu.remove());
  }
}

new Phaser.Game({ width: 320, height: 180, physics: { default: 'arcade' }, scene: Play });
