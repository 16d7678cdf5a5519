import { ARROWS, button, DPAD, stick, WASD } from 'tickwise';

/** Two players share the keyboard, each on one half. A pad works the same with either. */
export const leftHalf = {
  move: stick([WASD, 'PadLeftStick', DPAD]),
  dash: button(['Space', 'PadSouth'], { buffer: 120 }),
  leave: button(['KeyQ', 'PadEast']),
  // This is the button on a touch screen. `createPause` hears Escape and Start itself, whoever has joined.
  pause: button([]),
};

export const rightHalf: typeof leftHalf = {
  move: stick([ARROWS, 'PadLeftStick', DPAD]),
  dash: button(['Enter', 'PadSouth'], { buffer: 120 }),
  leave: button(['Backspace', 'PadEast']),
  pause: leftHalf.pause,
};
