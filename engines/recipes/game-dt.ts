import { type Actions, ARROWS, button, elapsed, stick } from 'tickwise';

export const actions = { jump: button(['Space', 'PadSouth']), move: stick([ARROWS, 'PadLeftStick']), dt: elapsed() };
export const hero = { x: 0, jumps: 0 };

export function step({ jump, move, dt }: Actions<typeof actions>): void {
  hero.x += move.x * 0.06 * dt.ms;
  if (jump.pressed) hero.jumps++;
}
