import { button } from 'tickwise';

/** `{ a: ['KeyA'] }` as button definitions. Anything that is a definition already stays. */
export const define = (actions) =>
  Object.fromEntries(
    Object.entries(actions).map(([name, given]) => [name, Array.isArray(given) ? button(given) : given]),
  );

/** Counts what an input's ticks showed. Call `count()` after each. */
export function createTally(input) {
  const seen = {};
  const pressTicks = [];
  let ticks = 0;
  for (const [name, { kind }] of Object.entries(input.definitions)) {
    seen[name] = kind === 'button' ? { presses: 0, releases: 0, cancels: 0, down: false } : { x: 0, y: 0 };
  }

  function count() {
    ticks++;
    for (const [name, action] of Object.entries(input.actions)) {
      const total = seen[name];
      const { kind } = input.definitions[name];
      if (kind === 'button') {
        total.presses += action.pressed;
        total.releases += action.released;
        total.cancels += action.cancelled;
        total.down = action.down;
        if (action.pressed) pressTicks.push(ticks);
      } else {
        total.x = (kind === 'motion' ? total.x : 0) + (action.x ?? action.value);
        total.y = (kind === 'motion' ? total.y : 0) + (action.y ?? 0);
      }
    }
  }

  /** Runs enough ticks to deliver a short burst, and returns the totals. */
  function read() {
    for (let i = 0; i < 8; i++) {
      input.tick();
      count();
    }
    return structuredClone(seen);
  }
  return { input, seen, pressTicks, count, read };
}
