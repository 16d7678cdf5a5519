import { createInput, manual } from 'tickwise';

/** A game on a manual source. */
export function headless(sim, actions, options) {
  const source = manual();
  const input = createInput(actions, { source, ...options });
  const game = sim.create({ seed: 7, rules: sim.RULES });
  const events = [];

  function ticks(count = 1) {
    for (let tick = 0; tick < count; tick++) {
      input.tick();
      sim.step(game, input.actions);
      events.push(...game.events);
    }
  }

  function tap(...controls) {
    for (const control of controls) {
      source.press(control);
      source.release(control);
    }
  }

  function until(condition) {
    let count = 0;
    for (; !condition(); count++) {
      if (count > 50_000) throw new Error(`Never true: ${condition}`);
      ticks();
    }
    return count;
  }

  return { game, input, source, events, ticks, tap, until };
}
