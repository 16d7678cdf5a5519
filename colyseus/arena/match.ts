// Arena's rules for a room. Who plays follows from the input alone, so a recording needs nothing else to replay.
import { type Actions, ARROWS, button, bytes, DPAD, presence, stick, WASD } from 'tickwise';
import * as arena from '../../examples/arena/sim.js';

export const actions = {
  move: stick([WASD, ARROWS, 'PadLeftStick', DPAD]),
  dash: button(['Space', 'PadSouth'], { buffer: 120 }),
  // Online, a player leaves by closing the page.
  leave: button([]),
  seat: presence(),
  // Random bytes that a tab keeps through reloads, so that the game can tell who is back from who is new.
  mark: bytes(4),
};

export const TICK_RATE = 60;
/** In seconds. A fighter waits this long for a player who has fallen silent. */
export const PATIENCE = 25;

export interface Match {
  readonly game: arena.Game;
  /** By seat: its player's mark, for how many ticks that player has been silent, and how often it has pressed Dash. */
  readonly marks: number[];
  readonly silence: number[];
  readonly presses: number[];
  /** By seat: the gems of a fighter that has left the ring, for when its player is back. */
  readonly keptGems: number[];
}

export function create(seed: unknown): Match {
  const zeros = (): number[] => Array(arena.SEATS).fill(0);
  return { game: arena.create(seed as number), marks: zeros(), silence: zeros(), presses: zeros(), keptGems: zeros() };
}

/** Each seat's fighter, in its starting place. */
export function lineUp(): arena.Fighter[] {
  const game = arena.create(0);
  return Array.from({ length: arena.SEATS }, () => arena.addFighter(game));
}

function stepSeat({ game, marks, silence, presses, keptGems }: Match, seat: number, player: Actions<typeof actions>) {
  const { present } = player.seat;
  const mark = player.mark.data.reduce((sum, byte) => sum * 256 + byte);
  const isNew = mark > 0 && mark !== marks[seat];
  silence[seat] = present ? 0 : silence[seat] + 1;

  const index = game.fighters.findIndex((fighter) => fighter.seat === seat);
  const leaves = index >= 0 && (isNew || silence[seat] > PATIENCE * TICK_RATE);
  if (leaves) keptGems[seat] = game.fighters.splice(index, 1)[0].gems;
  if (isNew) [marks[seat], presses[seat], keptGems[seat]] = [mark, 0, 0];
  // Gems do not outlast the round.
  if (game.cheer) keptGems[seat] = 0;
  if (present && (index < 0 || leaves)) game.fighters.push({ ...lineUp()[seat], gems: keptGems[seat] });
  if (player.dash.pressed) presses[seat]++;
}

export function step(match: Match, ...players: Actions<typeof actions>[]): void {
  const { game } = match;
  for (const [seat, player] of players.entries()) stepSeat(match, seat, player);
  arena.step(
    game,
    game.fighters.map(({ seat }) => players[seat]),
  );
}

export const checksum = (match: Match): unknown => match;
