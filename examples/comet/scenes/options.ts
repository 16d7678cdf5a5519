import Phaser from 'phaser';
import { find } from '../../shared/page.js';
import { addHeading } from '../art.js';
import { rebinding } from '../game.js';
import { showMenu } from '../menu.js';
import { save, saved } from '../saved.js';

export class Options extends Phaser.Scene {
  create({ back }: { back: 'title' | 'pause' }): void {
    const speed = find<HTMLSelectElement>('#speed');
    const shake = find<HTMLInputElement>('#shake');
    const rumble = find<HTMLInputElement>('#rumble');
    speed.value = `${saved.rockSpeed}`;
    // The speed is part of the rules, which must not change in the middle of a recording.
    speed.disabled = back === 'pause';
    shake.valueAsNumber = saved.shake;
    rumble.checked = saved.rumble;
    find('#options').onchange = () =>
      save({ rockSpeed: Number(speed.value), shake: shake.valueAsNumber, rumble: rumble.checked });

    const leave = () => this.scene.start(back);
    addHeading(this, 'Options');
    showMenu(this, { controls: () => rebinding.show(), back: leave }, leave);
  }
}
