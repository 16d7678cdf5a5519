import { axis, button, stick, WASD } from 'tickwise';

// A small game that leans on what only the reader knows: a buffered press, and repeats.

export const actions = {
  jump: button(['Space'], { buffer: 100 }),
  shift: axis([{ negative: ['ArrowLeft'], positive: ['ArrowRight'] }], { repeat: { delay: 150, interval: 50 } }),
  move: stick([WASD, 'PadLeftStick']),
};

export const create = (data) => ({ luck: data?.seed ?? 1, x: 0, column: 0, airborne: 0, jumps: 0 });

export function step(world, ...players) {
  world.airborne = Math.max(0, world.airborne - 1);
  for (const [index, { jump, shift, move }] of players.entries()) {
    world.x += move.x * (index + 1);
    world.column += shift.steps;
    if (!world.airborne && jump.consume()) {
      world.airborne = 4;
      world.jumps++;
      shift.cutCharge();
    }
  }
  world.luck = (Math.imul(world.luck, 31) + world.column + world.jumps) | 0;
}

export const checksum = (world) => world;
