// Arena's rules for a room. Who plays follows from the input alone, so a recording needs nothing else to replay.
import { type Actions, ARROWS, button, DPAD, presence, stick, WASD } from 'tickwise';
import * as arena from '../../examples/arena/sim.js';

export const actions = {
  move: stick([WASD, ARROWS, 'PadLeftStick', DPAD]),
  dash: button(['Space', 'PadSouth'], { buffer: 120 }),
  // Online, a player leaves by closing the page.
  leave: button([]),
  seat: presence(),
};

export const TICK_RATE = 60;
/** In seconds. A fighter waits this long for a player who has fallen silent. */
export const PATIENCE = 25;

export interface Match {
  readonly game: arena.Game;
  /** By seat: for how many ticks the player has been silent, and how often it has pressed Dash. */
  readonly silence: number[];
  readonly presses: number[];
}

export function create(seed: unknown): Match {
  const zeros = (): number[] => Array(arena.SEATS).fill(0);
  return { game: arena.create(seed as number), silence: zeros(), presses: zeros() };
}

/** Each seat's fighter, in its starting place. */
export function lineUp(): arena.Fighter[] {
  const game = arena.create(0);
  return Array.from({ length: arena.SEATS }, () => arena.addFighter(game));
}

export function step({ game, silence, presses }: Match, ...players: Actions<typeof actions>[]): void {
  for (const [seat, player] of players.entries()) {
    const index = game.fighters.findIndex((fighter) => fighter.seat === seat);
    silence[seat] = player.seat.present ? 0 : silence[seat] + 1;
    if (index < 0 && player.seat.present) game.fighters.push(lineUp()[seat]);
    if (index >= 0 && silence[seat] > PATIENCE * TICK_RATE) game.fighters.splice(index, 1);
    if (player.dash.pressed) presses[seat]++;
  }
  arena.step(
    game,
    game.fighters.map(({ seat }) => players[seat]),
  );
}

export const checksum = (match: Match): unknown => match;
