import Phaser from 'phaser';
import { createPause } from 'tickwise/dom';
import { type SceneMenu, sceneInput, sceneMenu, scenePrompt } from 'tickwise/phaser';
import { actions, step } from './game.js';

class Play extends Phaser.Scene {
  create(): void {
    const input = sceneInput(this, actions, { tick: step });
    scenePrompt(this, input, 'Press {jump} to jump', 160, 160);

    const rows = ['Resume', 'Restart'].map((text, row) => this.add.text(120, 50 + 30 * row, text).setVisible(false));
    const items = [
      { object: rows[0], onSelect: () => pause.set(false) },
      { object: rows[1], onSelect: () => this.scene.restart() },
    ];
    const onFocus = (focused: number) => rows.map((row, index) => row.setAlpha(index === focused ? 1 : 0.5));
    let menu: SceneMenu | undefined;
    const pause = createPause(input, {
      onChange: (paused) => {
        for (const row of rows) row.setVisible(paused);
        if (paused) menu = sceneMenu(this, { items, onFocus });
        else menu?.close();
      },
    });
  }
}
new Phaser.Game({ width: 320, height: 180, scene: Play });
