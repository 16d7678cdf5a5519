import { button, createInput } from 'tickwise';
import { browser, run } from 'tickwise/dom';

export function attach(canvas, keys, tickRate, { plain }) {
  const definitions = Object.fromEntries(keys.map((key, index) => [`action${index}`, button(key ? [key] : [])]));
  const input = createInput(definitions, { tickRate, source: browser(canvas) });
  const buttons = Object.values(input.actions).slice(0, 16);
  function read(seen) {
    for (let i = 0; i < buttons.length; i++) {
      if (buttons[i].down) seen.down++;
      if (buttons[i].pressed) seen.pressed++;
    }
  }
  // A loop gives each tick its time. A plain tick() asks the browser for it.
  let now = Math.round(performance.now());
  return {
    tick(seen) {
      if (plain) input.tick();
      else input.tick(++now, true);
      read(seen);
    },
    play: (seen) => run(input, { tick: () => read(seen) }),
  };
}
