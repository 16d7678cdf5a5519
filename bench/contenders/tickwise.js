import { button, createInput } from 'tickwise';
import { browser, run } from 'tickwise/dom';

export function attach(canvas, keys, tickRate) {
  const definitions = Object.fromEntries(keys.map((key, index) => [`action${index}`, button(key ? [key] : [])]));
  const input = createInput(definitions, { tickRate, source: browser(canvas) });
  const buttons = Object.values(input.actions).slice(0, 16);
  function read(seen) {
    for (let i = 0; i < buttons.length; i++) {
      if (buttons[i].down) seen.down++;
      if (buttons[i].pressed) seen.pressed++;
    }
  }
  return {
    tick(seen) {
      input.tick();
      read(seen);
    },
    play: (seen) => run(input, { tick: () => read(seen) }),
  };
}
