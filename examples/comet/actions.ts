import { ARROWS, button, DPAD, stick, WASD } from 'tickwise';

/** What the rules read, and so what a bug report holds. */
export const playActions = {
  move: stick([WASD, ARROWS, 'PadLeftStick', DPAD]),
  // A press that comes just before the dash has recharged still counts.
  dash: button(['Space', 'PadSouth'], { buffer: 150 }),
};

export const systemActions = {
  pause: button(['Escape', 'KeyP', 'PadStart']),
};
