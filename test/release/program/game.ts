import {
  type Actions,
  ARROWS,
  axis,
  button,
  bytes,
  combos,
  DPAD,
  gesture,
  motion,
  pointer,
  stick,
  WASD,
} from 'tickwise';

/** Every kind of action, with every setting that changes a snapshot or a save. */
export const actions = {
  jump: button(['Space', 'PadSouth', { control: 'Touch', region: [0, 0, 1, 1] }], {
    buffer: 100,
    subTick: true,
    context: 'play',
  }),
  left: button(['KeyZ'], { queue: 'steer', maxWaiting: 4, preventDefault: false }),
  right: button(['KeyX'], { queue: 'steer', repeat: { delay: { ticks: 3 }, interval: { ticks: 1 } } }),
  crouch: button(['KeyC', 'PadLeftStickDown'], { toggle: true }),
  fire: gesture(['MouseLeft', 'PadRightTrigger'], {
    hold: 80,
    tap: 60,
    doubleTap: 200,
    repeat: { delay: 50, interval: 7 },
  }),
  steer: axis(
    [
      { control: 'PadRightX', invert: true },
      { negative: ['KeyQ'], positive: ['KeyE'] },
    ],
    {
      repeat: { delay: 60, interval: 20 },
      keepCharge: true,
      opposing: 'neutral',
      deadZone: 0.1,
      saturation: 0.9,
    },
  ),
  walk: stick([WASD, ARROWS, DPAD, 'PadLeftStick'], { opposing: 'first', deadZoneShape: 'radial', snap: 0 }),
  look: motion(['MouseMove', { control: 'Wheel', sensitivity: 10 }], { invertY: true }),
  cursor: pointer(),
  aim: bytes(3),
  special: combos(
    { dash: ['forward', 'forward'], slam: ['down', 'jump'], both: ['fire', 'jump'] },
    { directions: 'walk', window: 300, strays: 1 },
  ),
  pick: button(['Enter', 'Control+KeyS', 'WheelDown'], { context: 'menu' }),
};

export interface World {
  x: number;
  jumps: number;
}

export const create = (): World => ({ x: 0, jumps: 0 });
export const checksum = (world: World): World => world;
export const save = (world: World): World => ({ ...world });
export const restore = (saved: unknown): World => ({ ...(saved as World) });

export function step(world: World, { jump, steer }: Actions<typeof actions>): void {
  world.x += steer.steps;
  if (jump.consume()) world.jumps++;
}
