// What Colyseus keeps in sync, and how Arena's plain objects go in and out of it.
import { type SchemaType, schema, t } from '@colyseus/schema';
import type { Fighter } from '../../examples/arena/sim.js';

const number = () => t.float32().default(0);
const count = () => t.uint16().default(0);

export const SeatState = schema({
  /** Empty while the seat is free. */
  sessionId: t.string().default(''),
  hasFighter: t.boolean().default(false),
  present: t.boolean().default(false),
  presses: count(),
  x: number(),
  y: number(),
  speedX: number(),
  speedY: number(),
  facingX: number(),
  facingY: number(),
  sinceDash: count(),
  gems: count(),
});
export type SeatState = SchemaType<typeof SeatState>;

export const GemState = schema({ x: number(), y: number() });

export const ArenaState = schema({
  seats: t.array(SeatState),
  gems: t.array(GemState),
  winner: count(),
  cheer: count(),
});
export type ArenaState = SchemaType<typeof ArenaState>;

type Body = Pick<SeatState, 'x' | 'y' | 'speedX' | 'speedY' | 'facingX' | 'facingY' | 'sinceDash' | 'gems'>;

export function toBody({ x, y, speed, facing, sinceDash, gems }: Fighter): Body {
  return { x, y, speedX: speed.x, speedY: speed.y, facingX: facing.x, facingY: facing.y, sinceDash, gems };
}

export function toFighter(seat: number, { x, y, speedX, speedY, facingX, facingY, sinceDash, gems }: Body): Fighter {
  const [speed, facing] = [
    { x: speedX, y: speedY },
    { x: facingX, y: facingY },
  ];
  return { seat, x, y, before: { x, y }, speed, facing, sinceDash, gems };
}
