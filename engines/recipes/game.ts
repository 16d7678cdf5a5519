import { type Actions, ARROWS, button, stick } from 'tickwise';

export const actions = { jump: button(['Space', 'PadSouth']), move: stick([ARROWS, 'PadLeftStick']) };
export const hero = { x: 0, jumps: 0 };

export function step({ jump, move }: Actions<typeof actions>): void {
  hero.x += move.x;
  if (jump.pressed) hero.jumps++;
}
