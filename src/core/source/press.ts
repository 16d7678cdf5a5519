// Hysteresis: an analog control presses at the first level and lets go at the second, so a trembling one presses once.
const PRESS_AT = 0.5;
const RELEASE_AT = 0.375;

/** The side to which a control is pressed once it reads `value`: 1, -1, or 0 for up. `side` is where it was. */
export const sideAfter = (side: number, value: number): number =>
  value * side > RELEASE_AT ? side : value >= PRESS_AT ? 1 : value <= -PRESS_AT ? -1 : 0;
