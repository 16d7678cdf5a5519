// How many frames later a press shows than under a latch that ticks in the same frames. The clock is simulated.
import { button, createInput, createLoop, manual } from 'tickwise';
import { createRandom } from '../dist/replay/check/moves.js';

const PRESSES = 2000;

function framesLate(timing, tickRate, display) {
  const random = createRandom(1);
  const source = manual();
  const [looped, latch] = [0, 1].map(() => createInput({ jump: button(['Space']) }, { source, tickRate }));
  let frame = 0;
  let late = 0;
  function tick() {
    latch.tick();
    late += frame * (looped.actions.jump.pressed - latch.actions.jump.pressed);
  }
  const loop = createLoop(looped, { timing, tick });
  for (; frame < PRESSES * 10; frame++) {
    const now = (frame * 1000) / display + random() - 0.5;
    if (frame % 10 === 1) {
      const stamp = now - (random() * 1000) / display;
      source.press('Space', stamp);
      source.release('Space', stamp);
    }
    loop.frame(now);
  }
  return (late / PRESSES).toFixed(2);
}

export function delay() {
  const rates = [
    [60, 60],
    [120, 60],
    [60, 144],
  ];
  return [
    ['Mean frames of added delay', ...rates.map(([game, display]) => `${game} Hz game, ${display} Hz display`)],
    ...['eager', 'exact'].map((timing) => [`\`'${timing}'\``, ...rates.map((pair) => framesLate(timing, ...pair))]),
  ];
}
