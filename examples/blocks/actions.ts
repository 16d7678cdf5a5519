import { type Actions, axis, button } from 'tickwise';

export const TICK_RATE = 60;

export const actions = {
  // With both directions held the newer one wins, and when it lifts the other takes over.
  shift: axis(
    [{ negative: ['ArrowLeft', 'Numpad4', 'PadLeft'], positive: ['ArrowRight', 'Numpad6', 'PadRight'] }, 'PadLeftX'],
    { context: 'play', repeat: { delay: 170, interval: 35 }, opposing: 'last' },
  ),
  // An axis and not a button, because an axis picks up a key that is already held when the pause ends.
  softDrop: axis([{ positive: ['ArrowDown', 'Numpad2', 'PadDown', 'PadLeftStickDown'] }], {
    context: 'play',
    repeat: { delay: 35, interval: 35 },
  }),
  hardDrop: button(['Space', 'Numpad0', 'PadNorth'], { context: 'play' }),
  turnRight: button(['ArrowUp', 'KeyX', 'Numpad8', 'PadSouth'], { context: 'play' }),
  turnLeft: button(['KeyZ', 'Numpad7', 'PadEast'], { context: 'play' }),
  hold: button(['KeyC', 'Numpad9', 'PadWest'], { context: 'play' }),

  // The title uses the same keys. Only one context is active, so a press goes to one of them.
  confirm: button(['Space', 'Enter', 'NumpadEnter', 'PadSouth', 'Touch', 'MouseLeft'], { context: 'menu' }),
  // Only old recordings have a press of this: see `useOldMenu` in sim.ts.
  choose: axis([], { context: 'menu' }),

  pause: button(['Escape', 'KeyP', 'PadStart']),
};

export type Controls = Actions<typeof actions>;
