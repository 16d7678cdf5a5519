import type { Actions } from 'tickwise';
import { randomBelow } from '../shared/random.js';
import type { leftHalf } from './actions.js';

type Moves = Pick<Actions<typeof leftHalf>, 'move' | 'dash'>;

export const SEATS = 4;
export const RING = 240;
export const BODY = 18;
export const DASH_WAIT = 40;
const DASH_LENGTH = 12;
const GOAL = 10;
const CHEER_LENGTH = 180;

interface Point {
  x: number;
  y: number;
}

/** Speeds are in units per tick, and times in ticks. */
export interface Fighter extends Point {
  readonly seat: number;
  readonly before: Point;
  readonly speed: Point;
  readonly facing: Point;
  sinceDash: number;
  gems: number;
}

export interface Game {
  random: number;
  fighters: Fighter[];
  gems: Point[];
  /** The seat that won, and for how much longer that is shown. */
  winner: number;
  cheer: number;
  /** The seats that were robbed on this tick. */
  robbed: number[];
}

const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const CENTRE = { x: 0, y: 0 };

export const isDashing = (fighter: Fighter): boolean => fighter.sinceDash < DASH_LENGTH;

const scatter = (game: Game): Point => ({ x: randomBelow(game, 300) - 150, y: randomBelow(game, 300) - 150 });

export function create(seed: number): Game {
  const game: Game = { random: seed, fighters: [], gems: [], winner: 0, cheer: 0, robbed: [] };
  game.gems = [scatter(game), scatter(game), scatter(game)];
  return game;
}

/** Puts a fighter in the first free seat. */
export function addFighter(game: Game): Fighter {
  let seat = 0;
  while (game.fighters.some((fighter) => fighter.seat === seat)) seat++;
  const facing = { x: [1, -1, 0, 0][seat], y: [0, 0, 1, -1][seat] };
  const at = { x: -190 * facing.x, y: -190 * facing.y };
  const fighter = { seat, ...at, before: at, speed: { x: 0, y: 0 }, facing, sinceDash: DASH_WAIT, gems: 0 };
  game.fighters.push(fighter);
  return fighter;
}

function steer(fighter: Fighter, { move, dash }: Moves): void {
  const { speed, facing, before } = fighter;
  const tilt = distance(move, CENTRE);
  if (fighter.sinceDash < DASH_WAIT) fighter.sinceDash++;
  const dashes = fighter.sinceDash === DASH_WAIT && dash.consume();
  if (dashes) fighter.sinceDash = 0;
  for (const axis of ['x', 'y'] as const) {
    if (tilt) facing[axis] = move[axis] / tilt;
    speed[axis] = dashes ? facing[axis] * 14 : (speed[axis] + move[axis] * 0.4) * 0.9;
    before[axis] = fighter[axis];
    fighter[axis] += speed[axis];
  }
}

/** What the one does to the other when they touch. */
function bump(game: Game, one: Fighter, other: Fighter): void {
  const apart = distance(one, other);
  if (!apart || apart > 2 * BODY) return;
  const robs = isDashing(one) && !isDashing(other);
  for (const axis of ['x', 'y'] as const) {
    const away = (other[axis] - one[axis]) / apart;
    other[axis] += (away * (2 * BODY - apart)) / 2;
    other.speed[axis] += away * (robs ? 12 : 1);
  }
  if (!robs) return;
  const loot = Math.min(1, other.gems);
  one.sinceDash = DASH_LENGTH;
  one.gems += loot;
  other.gems -= loot;
  game.robbed.push(other.seat);
}

/** `controls` has one entry for each of the game's fighters, in the same order. */
export function step(game: Game, controls: readonly Moves[]): void {
  const { fighters, gems } = game;
  game.robbed = [];
  if (game.cheer && !--game.cheer) for (const fighter of fighters) fighter.gems = 0;
  for (const [index, fighter] of fighters.entries()) steer(fighter, controls[index]);
  for (const fighter of fighters) {
    for (const other of fighters) bump(game, fighter, other);
    const inside = Math.min(1, (RING - BODY) / distance(fighter, CENTRE));
    fighter.x *= inside;
    fighter.y *= inside;
    if (game.cheer) continue;
    const found = gems.findIndex((gem) => distance(gem, fighter) < BODY + 10);
    if (found >= 0) {
      gems[found] = scatter(game);
      fighter.gems++;
    }
    if (fighter.gems >= GOAL) Object.assign(game, { winner: fighter.seat, cheer: CHEER_LENGTH });
  }
}
