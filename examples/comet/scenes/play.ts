import Phaser from 'phaser';
import { rumble } from 'tickwise/dom';
import { sceneInput } from 'tickwise/phaser';
import { type Recorder, record } from 'tickwise/replay';
import { chooseSeed } from '../../shared/page.js';
import { playActions, systemActions } from '../actions.js';
import { controls, source } from '../game.js';
import { addPrompts } from '../prompts.js';
import { saved } from '../saved.js';
import { checksum, create, step, type World } from '../sim.js';
import { createView } from '../view.js';

export class Play extends Phaser.Scene {
  declare world: World;
  declare recorder: Recorder;

  create(): void {
    const data = { seed: chooseSeed(Date.now()), rockSpeed: saved.rockSpeed };
    this.world = create(data);
    const view = createView(this, this.world);
    addPrompts(this, { move: 'Move', dash: 'Dash', pause: 'Pause' });

    const input = sceneInput(this, playActions, {
      controls,
      tick: (actions) => {
        step(this.world, actions);
        view.react();
        if (this.world.events.some(({ kind }) => kind === 'hit')) this.onHit();
      },
      render: view.draw,
    });
    this.recorder = record(input, { data, checksum: () => checksum(this.world) });

    // No rule depends on Pause, so it has an input of its own and stays out of the recording.
    sceneInput(this, systemActions, { controls, tick: ({ pause }) => pause.pressed && this.pause() });
    this.game.events.on('blur', this.pause, this);
    this.events.once('shutdown', () => this.game.events.off('blur', this.pause, this));
  }

  /** Both inputs pause with the scene, so nothing that is pressed in a menu reaches the game. */
  pause(): void {
    if (this.world.lives && this.scene.isActive()) this.scene.pause().launch('pause');
  }

  onHit(): void {
    if (saved.rumble) rumble(source, controls.lastDevice);
    // A moment passes first, or the last hurried dash would press a button of the next menu.
    if (!this.world.lives)
      this.time.delayedCall(1000, () => this.scene.start('high-score', { score: this.world.score }));
  }
}
