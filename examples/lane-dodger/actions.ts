import { type Actions, type ButtonBinding, button } from 'tickwise';

export const TICK_RATE = 120;

/** Bindings for a tap or a click on one part of the canvas, given in fractions. */
function taps(region: readonly [x: number, y: number, width: number, height: number]): ButtonBinding[] {
  return [
    { control: 'Touch', region },
    { control: 'MouseLeft', region },
  ];
}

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
  pause: button(['Escape', 'KeyP', 'PadStart']),
  quit: button(['KeyQ', 'PadNorth']),
};

export type Controls = Actions<typeof actions>;
