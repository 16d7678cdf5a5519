import kaplay from 'kaplay';
import { createInput } from 'tickwise';
import { browser } from 'tickwise/dom';
import { actions, hero, step } from './game.js';

const k = kaplay({ width: 160, height: 90, global: false });
const box = k.add([k.rect(16, 16), k.pos(0, 37)]);

const input = createInput(actions, { tickRate: 50, source: browser(k.canvas) });
k.onFixedUpdate(() => {
  input.tick();
  step(input.actions);
  box.pos.x = hero.x;
});
