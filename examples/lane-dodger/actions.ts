import { type Actions, button } from 'tickwise';
import { taps } from '../shared/taps.js';

export const TICK_RATE = 120;

export const actions = {
  // One queue, so that left and then right inside a single tick happen in that order.
  left: button(['ArrowLeft', 'KeyA', 'PadLeft', 'PadLeftStickLeft', ...taps([0, 0, 0.5, 1])], {
    queue: 'steer',
    context: 'road',
  }),
  right: button(['ArrowRight', 'KeyD', 'PadRight', 'PadLeftStickRight', ...taps([0.5, 0, 0.5, 1])], {
    queue: 'steer',
    context: 'road',
  }),
  start: button(['Space', 'Enter', 'PadSouth', 'Touch', 'MouseLeft'], { context: 'title' }),
};

/** No rule of the game depends on these, so they get an input of their own and stay out of its snapshots. */
export const shellActions = {
  mute: button(['KeyM']),
  quit: button(['KeyQ', 'PadStart']),
};

export type Controls = Actions<typeof actions>;
