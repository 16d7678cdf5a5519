import type Phaser from 'phaser';
import { promptFor, watchPrompts } from 'tickwise/bindings';
import { scenePrompt } from 'tickwise/phaser';
import { controls } from './game.js';
import { SIZE } from './sim.js';

/** A line such as "[Space] Dash" at the foot of the canvas. It follows the device in use and any rebind. */
export function addPrompts(scene: Phaser.Scene, text: string): void {
  const line = scenePrompt(scene, controls, text, SIZE / 2, SIZE - 24, {
    font: '600 28px system-ui,sans-serif',
    maxWidth: SIZE - 48,
  });
  line.setOrigin(0.5, 1).setDepth(2).setName('prompts');
  function followDevice(): void {
    // An on-screen control has its name written on it already, and a mouse steers with no button.
    line.setVisible(promptFor(controls, 'dash').scheme !== 'touch');
    line.setText(controls.lastDevice?.kind === 'mouse' ? text.replace(/\{move\}\sMove/, 'Point to move') : text);
  }
  followDevice();
  scene.events.once('shutdown', watchPrompts(controls, followDevice));
}
