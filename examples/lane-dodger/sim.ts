import { approach, clamp } from '../shared/numbers.js';
import { randomBelow } from '../shared/random.js';
import type { Controls } from './actions.js';

// These, `create` and `step` make this module a `Simulation` for tickwise/replay. A game is plain data, which
// Tickwise hashes and copies.
export { actions } from './actions.js';
export const checksum = (game: Game): Game => game;
export const save = (game: Game): Game => game;

// Lengths are pixels, and speeds are pixels per tick.
export const LANE_WIDTH = 92;
const LANES = [-1, 0, 1];
const SLIDE = 9;
const FIRST_SPEED = 2.75;
const TOP_SPEED = 7;
const ACCELERATION = 1 / 2048;
const HORIZON = 640;
const COIN_POINTS = 25;

interface Thing {
  kind: 'barrier' | 'coin';
  lane: number;
  /** How far along the road it stands. */
  at: number;
}

export interface Game {
  tick: number;
  random: number;
  /** -1, 0 or 1. The car slides there. */
  lane: number;
  x: number;
  distance: number;
  /** Where the car was a tick ago, for drawing between ticks. */
  before: { x: number; distance: number };
  things: Thing[];
  nextRow: number;
  coins: number;
  score: number;
  over: boolean;
  /** What happened on this tick. */
  events: ('steer' | 'coin' | 'crash')[];
}

export function create({ seed }: { seed: number }): Game {
  return {
    tick: 0,
    random: seed,
    lane: 0,
    x: 0,
    distance: 0,
    before: { x: 0, distance: 0 },
    things: [],
    nextRow: HORIZON,
    coins: 0,
    score: 0,
    over: false,
    events: [],
  };
}

export function step(game: Game, { left, right }: Controls): void {
  game.events = [];
  game.before = { x: game.x, distance: game.distance };
  if (game.over) return;
  game.tick++;

  // `pressed` is true on one tick for each press, so a held key moves one lane and no tap is lost.
  if (left.pressed) steer(game, -1);
  if (right.pressed) steer(game, 1);

  const speed = Math.min(TOP_SPEED, FIRST_SPEED + game.tick * ACCELERATION);
  game.x = approach(game.x, game.lane * LANE_WIDTH, SLIDE);
  game.distance += speed;
  if (game.nextRow < game.distance + HORIZON) addRow(game, speed);
  game.things = game.things.filter((thing) => !collide(game, thing) && thing.at > game.distance - HORIZON / 3);
  game.score = Math.floor(game.distance / 40) + game.coins * COIN_POINTS;
}

function steer(game: Game, direction: number): void {
  const lane = clamp(game.lane + direction, -1, 1);
  if (lane !== game.lane) game.events.push('steer');
  game.lane = lane;
}

/** One lane is always open, and the gap to the next row leaves time to cross the road. */
function addRow(game: Game, speed: number): void {
  const open = LANES[randomBelow(game, 3)];
  const closed = LANES.filter((lane) => lane !== open);
  if (randomBelow(game, 10) > speed) closed.splice(randomBelow(game, 2), 1);
  for (const lane of closed) game.things.push({ kind: 'barrier', lane, at: game.nextRow });

  const gap = 170 + speed * 30 + randomBelow(game, 60);
  if (randomBelow(game, 3)) {
    game.things.push({ kind: 'coin', lane: LANES[randomBelow(game, 3)], at: game.nextRow + gap / 2 });
  }
  game.nextRow += gap;
}

/** Returns whether the thing is used up. */
function collide(game: Game, thing: Thing): boolean {
  if (Math.abs(thing.lane * LANE_WIDTH - game.x) > 50 || Math.abs(thing.at - game.distance) > 44) return false;
  if (thing.kind === 'coin') game.coins++;
  else game.over = true;
  game.events.push(thing.kind === 'coin' ? 'coin' : 'crash');
  return thing.kind === 'coin';
}
