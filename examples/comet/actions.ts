import { ARROWS, button, cursor, DPAD, stick, WASD } from 'tickwise';

/** What the rules read, and so what a bug report holds. */
export const playActions = {
  move: stick([WASD, ARROWS, 'PadLeftStick', DPAD]),
  point: cursor(),
  // A press that comes just before the dash has recharged still counts.
  dash: button(['Space', 'MouseLeft', 'PadSouth'], { buffer: 150 }),
};

/** No rule depends on it, so it stays out of the recording. */
export const pause = button(['Escape', 'KeyP', 'MouseRight', 'PadStart']);
