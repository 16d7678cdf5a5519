import { GameInputs } from 'game-inputs';
import { accumulate } from './accumulator.js';

export function attach(canvas, keys, tickRate) {
  const inputs = new GameInputs(canvas, { preventDefaults: true });
  for (const key of keys) inputs.bind(key, key);
  function tick(seen) {
    for (let i = 0; i < keys.length; i++) {
      if (inputs.state[keys[i]]) seen.down++;
      seen.pressed += inputs.pressCount[keys[i]];
    }
    inputs.tick();
  }
  return { tick, play: (seen) => accumulate(tickRate, () => tick(seen)) };
}
