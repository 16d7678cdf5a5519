import { Application, Graphics } from 'pixi.js';
import { createInput } from 'tickwise';
import { browser } from 'tickwise/dom';
import { actions, hero, step } from './game-dt.js';

const app = new Application();
await app.init({ width: 160, height: 90 });
const box = app.stage.addChild(new Graphics().rect(0, 37, 16, 16).fill('orange'));

const input = createInput(actions, { source: browser(document.body.appendChild(app.canvas)) });
app.ticker.add((ticker) => {
  input.update(ticker.elapsedMS);
  step(input.actions);
  box.x = hero.x;
});
