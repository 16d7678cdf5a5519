// The rules, with no Phaser in them, so that Node can replay a bug report.
import type { Actions } from 'tickwise';
import { approach, clamp } from '../shared/numbers.js';
import { randomBelow } from '../shared/random.js';
import { playActions } from './actions.js';

// These, `create` and `step` make this module a `Simulation` for tickwise/replay.
export const actions = playActions;
export const checksum = (world: World): World => world;

// Lengths are pixels, times are ticks, and speeds are pixels per tick.
export const SIZE = 800;
export const RECHARGE = 50;
const COMET_RADIUS = 16;
const SPEED = 6;
const GRIP = 0.8;
/** This near to the pointer, the comet begins to slow. */
const BRAKING = 40;
const DASH_SPEED = 17;
const DASH_TICKS = 13;
const SHIELD_TICKS = 80;
/** Rocks come and go this far outside the picture. */
const MARGIN = 60;

interface Point {
  x: number;
  y: number;
}

export interface Body extends Point {
  vx: number;
  vy: number;
  radius: number;
}

export interface World {
  tick: number;
  random: number;
  rockSpeed: number;
  comet: Body;
  heading: Point;
  /** Where the pointer was last seen, and whether the comet follows it. */
  pointer?: Point & { leads: boolean };
  star: Point;
  rocks: Body[];
  // Each of these counts down to 0.
  dashing: number;
  recharging: number;
  shielded: number;
  nextRock: number;
  lives: number;
  score: number;
  /** What happened on this tick, for sounds and sparks. */
  events: ({ kind: 'dash' | 'star' | 'smash' | 'hit' } & Point)[];
}

export function create({ seed, rockSpeed = 3 }: { seed: number; rockSpeed?: number }): World {
  return {
    tick: 0,
    random: seed,
    rockSpeed,
    comet: { x: SIZE / 2, y: SIZE / 2, vx: 0, vy: 0, radius: COMET_RADIUS },
    heading: { x: 1, y: 0 },
    star: { x: SIZE * 0.75, y: SIZE / 2 },
    rocks: [],
    dashing: 0,
    recharging: 0,
    shielded: 0,
    nextRock: 30,
    lives: 3,
    score: 0,
    events: [],
  };
}

export function step(world: World, input: Actions<typeof actions>): void {
  world.events = [];
  if (!world.lives) return;
  world.tick++;
  for (const timer of ['dashing', 'recharging', 'shielded', 'nextRock'] as const) if (world[timer]) world[timer]--;

  steer(world, input);
  if (!world.nextRock) throwRock(world);
  world.rocks = world.rocks.filter((rock) => moveRock(world, rock));
  if (distance(world.comet, world.star) < COMET_RADIUS * 2.5) collectStar(world);
}

/** `Math.hypot` may differ between JavaScript engines in its last digit, and a replay would then drift. */
const length = (x: number, y: number): number => Math.sqrt(x * x + y * y);
const distance = (from: Point, to: Point): number => length(to.x - from.x, to.y - from.y);

/** The stick's tilt, or the one that leads to the pointer if that has moved since the stick did. */
function tiltOf(world: World, { move, point }: Actions<typeof actions>): Point {
  const at = { x: point.x * SIZE, y: point.y * SIZE };
  if (point.over && (!world.pointer || distance(at, world.pointer))) world.pointer = { ...at, leads: !!world.pointer };
  const { pointer, comet } = world;
  if (pointer && (move.x || move.y)) pointer.leads = false;
  if (!pointer?.leads) return move;
  const away = Math.max(BRAKING, distance(comet, pointer));
  return { x: (pointer.x - comet.x) / away, y: (pointer.y - comet.y) / away };
}

function steer(world: World, input: Actions<typeof actions>): void {
  const { comet } = world;
  const move = tiltOf(world, input);
  const tilt = length(move.x, move.y);
  if (tilt && !world.dashing) world.heading = { x: move.x / tilt, y: move.y / tilt };
  if (!world.recharging && input.dash.consume()) {
    world.dashing = DASH_TICKS;
    world.recharging = RECHARGE;
    world.events.push({ kind: 'dash', x: comet.x, y: comet.y });
  }
  comet.vx = world.dashing
    ? world.heading.x * DASH_SPEED
    : approach(clamp(comet.vx, -SPEED, SPEED), move.x * SPEED, GRIP);
  comet.vy = world.dashing
    ? world.heading.y * DASH_SPEED
    : approach(clamp(comet.vy, -SPEED, SPEED), move.y * SPEED, GRIP);
  // It stops at the edge.
  comet.vx = clamp(comet.vx, COMET_RADIUS - comet.x, SIZE - COMET_RADIUS - comet.x);
  comet.vy = clamp(comet.vy, COMET_RADIUS - comet.y, SIZE - COMET_RADIUS - comet.y);
  comet.x += comet.vx;
  comet.y += comet.vy;
}

/** Each is aimed at the comet, and they come sooner as the game goes on. */
function throwRock(world: World): void {
  const along = randomBelow(world, SIZE);
  const edge = randomBelow(world, 2) ? -MARGIN : SIZE + MARGIN;
  const from = randomBelow(world, 2) ? { x: along, y: edge } : { x: edge, y: along };
  const scale = world.rockSpeed / distance(from, world.comet);
  const [vx, vy] = [(world.comet.x - from.x) * scale, (world.comet.y - from.y) * scale];
  world.rocks.push({ ...from, vx, vy, radius: 22 + randomBelow(world, 24) });
  world.nextRock = Math.max(14, 50 - Math.floor(world.tick / 120));
}

/** Returns whether the rock is still in play. */
function moveRock(world: World, rock: Body): boolean {
  rock.x += rock.vx;
  rock.y += rock.vy;
  const touches = distance(rock, world.comet) < rock.radius + COMET_RADIUS;
  if (touches && world.dashing) {
    world.score += 25;
    world.events.push({ kind: 'smash', x: rock.x, y: rock.y });
    return false;
  }
  if (touches && !world.shielded) {
    world.lives--;
    world.shielded = SHIELD_TICKS;
    world.events.push({ kind: 'hit', x: rock.x, y: rock.y });
    return false;
  }
  return Math.min(rock.x, rock.y) >= -MARGIN && Math.max(rock.x, rock.y) <= SIZE + MARGIN;
}

function collectStar(world: World): void {
  world.score += 100;
  world.events.push({ kind: 'star', ...world.star });
  world.star = { x: 100 + randomBelow(world, SIZE - 200), y: 120 + randomBelow(world, SIZE - 240) };
}
