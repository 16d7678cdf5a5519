import { ARROWS, button, motion, stick, WASD } from 'tickwise';

export const actions = {
  // A mouse that is free is on its way to a link, so it turns the camera only under the lock.
  look: motion(['MouseMove'], { context: 'locked' }),
  drag: motion(['TouchDrag'], { sensitivity: 2 }),
  turn: stick(['PadRightStick', ARROWS], { curve: 2 }),
  walk: stick([WASD, 'PadLeftStick']),
  fire: button(['MouseLeft', 'Space', 'PadRightTrigger']),
};
