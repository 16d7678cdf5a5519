import { accumulate } from './accumulator.js';

export function attach(_canvas, keys, tickRate) {
  const down = new Set();
  const pressed = new Set();
  addEventListener('keydown', (event) => {
    if (!event.repeat) pressed.add(event.code);
    down.add(event.code);
  });
  addEventListener('keyup', (event) => down.delete(event.code));
  function tick(seen) {
    for (let i = 0; i < keys.length; i++) {
      if (down.has(keys[i])) seen.down++;
      if (pressed.has(keys[i])) seen.pressed++;
    }
    pressed.clear();
  }
  return { tick, play: (seen) => accumulate(tickRate, () => tick(seen)) };
}
