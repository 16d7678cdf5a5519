import { ARROWS, button, motion, stick, WASD } from 'tickwise';

export const actions = {
  look: motion(['MouseMove', { control: 'TouchDrag', sensitivity: 2 }]),
  turn: stick(['PadRightStick', ARROWS], { curve: 2 }),
  walk: stick([WASD, 'PadLeftStick']),
  fire: button(['MouseLeft', 'Space', 'PadRightTrigger']),
};
