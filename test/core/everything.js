import { ARROWS, axis, button, bytes, combos, gesture, motion, pointer, stick, WASD } from 'tickwise';

/** One of each kind of action, with every setting of the reader in use. */
export const EVERYTHING = {
  jump: button(['Space', 'PadSouth', 'Touch'], { buffer: 100, subTick: true, context: 'play' }),
  fire: gesture(['MouseLeft', 'PadRightTrigger'], { hold: 80, repeat: { delay: 50, interval: 7 }, context: 'play' }),
  steer: axis(['PadRightX', { negative: ['KeyQ'], positive: ['KeyE'] }], {
    repeat: { delay: 60, interval: 20 },
    keepCharge: true,
  }),
  walk: stick([WASD, ARROWS, 'PadLeftStick'], { opposing: 'first', context: 'play' }),
  look: motion(['MouseMove']),
  cursor: pointer(),
  aim: bytes(3),
  special: combos(
    { dash: ['forward', 'forward'], slam: ['down', 'jump'], both: ['fire', 'jump'] },
    { directions: 'walk' },
  ),
  pick: button(['Space', 'Enter', 'Control+KeyS', 'WheelDown'], { context: 'menu' }),
};

/** All that a game can see of the actions. It does not consume. */
export const valuesOf = (actions) =>
  Object.values(actions).map((action) =>
    action.match ? [action.match(1), action.match(-1)] : action.data ? [...action.data] : { ...action },
  );
