import Phaser from 'phaser';
import { createPause, type Pause, rumble } from 'tickwise/dom';
import { sceneInput } from 'tickwise/phaser';
import { type Recorder, record } from 'tickwise/replay';
import { chooseSeed, find } from '../../shared/page.js';
import { playActions } from '../actions.js';
import { controls, source } from '../game.js';
import { addPrompts } from '../prompts.js';
import { addScore, saved } from '../saved.js';
import { checksum, create, step, type World } from '../sim.js';
import { createView } from '../view.js';

export class Play extends Phaser.Scene {
  declare world: World;
  declare recorder: Recorder;
  declare pause: Pause;

  create(): void {
    const data = { seed: chooseSeed(Date.now()), rockSpeed: saved.rockSpeed };
    this.world = create(data);
    const view = createView(this, this.world);
    addPrompts(this, '{move}\xa0Move    {dash}\xa0Dash    {pause}\xa0Pause');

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

    // This also pauses when the window loses the focus or a pad is unplugged.
    this.pause = createPause(controls, { action: 'pause', onChange: (paused) => this.onPause(paused) });
    this.events.once('shutdown', this.pause.dispose);
  }

  onPause(paused: boolean): void {
    if (paused) this.scene.pause().launch('pause');
    else this.scene.stop('pause').stop('options').resume();
    // Phaser changes scenes on its next frame, and until then a menu would take the player's next press.
    if (!paused) find('#pause').hidden = find('#options').hidden = true;
  }

  onHit(): void {
    if (saved.rumble) rumble(source, controls.lastDevice);
    if (this.world.lives) return;
    this.pause.dispose();
    // The score is stored at once, so that a reload cannot lose it. The next scene only names it.
    const { score } = this.world;
    const id = addScore(score);
    this.time.delayedCall(1000, () => this.scene.start('high-score', { score, id }));
  }
}
