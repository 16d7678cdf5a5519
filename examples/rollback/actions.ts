import { ARROWS, button, DPAD, stick, WASD } from 'tickwise';

/** Bindings stay at home, so each peer may have its own. The names, kinds and settings must be the same. */
export const actions = {
  move: stick([WASD, 'PadLeftStick', DPAD]),
  kick: button(['Space', 'PadSouth']),
};

export const otherKeys: typeof actions = {
  move: stick([ARROWS, { left: ['bot:left'], right: ['bot:right'], up: ['bot:up'], down: ['bot:down'] }]),
  kick: button(['Enter', 'bot:kick']),
};
