import { Application, Graphics } from 'pixi.js';
import { createInput, createLoop } from 'tickwise';
import { browser } from 'tickwise/dom';
import { actions, hero, step } from './game.js';

const app = new Application();
await app.init({ width: 160, height: 90 });
const box = app.stage.addChild(new Graphics().rect(0, 37, 16, 16).fill('orange'));

const input = createInput(actions, { source: browser(document.body.appendChild(app.canvas)) });
const loop = createLoop(input, { tick: () => step(input.actions) });
app.ticker.add((ticker) => {
  loop.frame(ticker.lastTime + ticker.elapsedMS);
  box.x = hero.x;
});
