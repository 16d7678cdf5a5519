import { Actor, Color, Engine } from 'excalibur';
import { createInput } from 'tickwise';
import { browser } from 'tickwise/dom';
import { actions, hero, step } from './game-dt.js';

const game = new Engine({ width: 160, height: 90 });
const box = new Actor({ x: 0, y: 45, width: 16, height: 16, color: Color.Orange });
game.add(box);

const input = createInput(actions, { source: browser(game.canvas) });
game.on('preupdate', ({ elapsed }) => {
  input.update(elapsed);
  step(input.actions);
  box.pos.x = hero.x;
});
await game.start();
