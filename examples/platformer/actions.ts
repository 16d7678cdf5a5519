import { type Actions, button, gesture } from 'tickwise';

export const TICK_RATE = 120;

/** Ticks until the bow is fully drawn. */
export const FULL_DRAW = 72;

export const actions = {
  // A gesture is a button that also reads holds, taps and double taps.
  left: gesture(['ArrowLeft', 'KeyA', 'PadLeft', 'PadLeftStickLeft'], { doubleTap: 200 }),
  right: gesture(['ArrowRight', 'KeyD', 'PadRight', 'PadLeftStickRight'], { doubleTap: 200 }),
  jump: button(['Space', 'ArrowUp', 'KeyW', 'PadSouth'], { buffer: 120 }),
  bow: gesture(['KeyX', 'KeyJ', 'PadWest'], { hold: { ticks: FULL_DRAW } }),
  pause: button(['Escape', 'KeyP', 'PadStart']),
};

export type Controls = Actions<typeof actions>;
