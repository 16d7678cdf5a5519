import { CTRL, down, HELD, mouse, NOTHING, on, SHIFT, see, taps, wheel } from './steps.js';

export const WHEEL = [
  [53, 68, 100, 114, 120, 180].flatMap((pixels) => {
    const notch = wheel(pixels, { wheelDeltaY: -120 });
    return on(
      'linux',
      `notches of ${pixels} pixels, alone and merged`,
      ['WheelDown'],
      notch,
      notch,
      see(taps(2)),
      wheel(3 * pixels, { wheelDeltaY: -360 }),
      see(taps(5)),
    );
  }),
  on(
    'linux',
    'a notch of six lines is one press',
    ['WheelDown'],
    wheel(6, { deltaMode: 1, wheelDeltaY: -120 }),
    see(taps(1)),
  ),
  on(
    'mac',
    'a trackpad is no storm',
    ['WheelDown'],
    ...Array(50).fill(wheel(4, { wheelDeltaY: -12 })),
    wheel(40, { wheelDeltaY: -120 }),
    see(taps(2)),
  ),
  on('mac', 'Shift does not turn the wheel sideways', ['WheelDown'], wheel(0, { deltaX: 120, ...SHIFT }), see(taps(1))),
  on('mac', 'a pinch is left to the browser', ['WheelUp'], wheel(-120, { ...CTRL, prevented: false }), see(NOTHING)),
  on(
    'linux',
    'Control and the wheel zoom, and press nothing',
    ['WheelUp'],
    down('ControlLeft', CTRL),
    wheel(-120, { ...CTRL, prevented: false }),
    see(NOTHING),
  ),
  on(
    'linux',
    'a chord takes the zoom',
    ['Control+WheelUp'],
    down('ControlLeft', CTRL),
    wheel(-120, { ...CTRL, prevented: true }),
    see(taps(1)),
  ),
  on(
    'mac linux',
    'a pinch is no chord with the wheel',
    ['Control+WheelUp', 'WheelUp'],
    ...Array(3).fill(wheel(-4, { wheelDeltaY: 120, ...CTRL, prevented: false })),
    see(NOTHING, NOTHING),
  ),
  on(
    'linux',
    'a Control key that only the mouse has seen makes a chord with the wheel',
    ['Control+WheelUp'],
    mouse('move', -1, 0, CTRL),
    wheel(-120, { ...CTRL, prevented: true }),
    see(taps(1)),
  ),
  on(
    'mac linux windows',
    'the wheel does not zoom under a Control key that is bound',
    ['WheelUp', 'ControlLeft'],
    down('ControlLeft', CTRL),
    wheel(-120, { ...CTRL, prevented: true }),
    see(taps(1), HELD),
  ),
  on(
    'linux',
    'the wheel zooms under the other Control key',
    ['WheelUp', 'ControlLeft'],
    down('ControlRight', CTRL),
    wheel(-120, { ...CTRL, prevented: false }),
  ),
  on(
    'windows',
    "a touchpad's stream is not taken for zoomed notches",
    ['WheelDown'],
    ...[3, 12, 40, 40, 30].map((pixels) => wheel(pixels, { wheelDeltaY: -pixels })),
    see(taps(1)),
  ),
].flat();
