import type { Actions } from 'tickwise';
import { clamp } from '../shared/numbers.js';
import { randomBelow } from '../shared/random.js';
import type { actions } from './actions.js';

/** Half the width of the hall, in metres. */
export const HALL = 12;
export const EYE_HEIGHT = 1.6;
export const TARGET_RADIUS = 0.45;
export const RADIANS_PER_PIXEL = 0.0022;
const TURN_SPEED = 2.6;
const WALK_SPEED = 5;

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** Where the player stands and looks. At a yaw of 0 that is along z, and a positive pitch is down. */
export interface Pose {
  x: number;
  z: number;
  yaw: number;
  pitch: number;
}

export interface Game {
  random: number;
  pose: Pose;
  /** The pose without the last tick's walking and stick turning, for a view to blend from. */
  before: Pose;
  targets: Point[];
  shots: number;
  hits: number;
  /** In seconds. */
  sinceShot: number;
  lastShotHit: boolean;
}

export const limitPitch = (pitch: number): number => clamp(pitch, -1.4, 1.4);

/** A point of the hall as the player sees it: x to the right, y up and z ahead. */
export function seenFrom({ x, z, yaw, pitch }: Pose, point: Point): Point {
  const up = point.y - EYE_HEIGHT;
  const ahead = (point.x - x) * Math.sin(yaw) + (point.z - z) * Math.cos(yaw);
  return {
    x: (point.x - x) * Math.cos(yaw) - (point.z - z) * Math.sin(yaw),
    y: up * Math.cos(pitch) + ahead * Math.sin(pitch),
    z: ahead * Math.cos(pitch) - up * Math.sin(pitch),
  };
}

export function create(): Game {
  const pose = { x: 0, z: -4, yaw: 0, pitch: 0 };
  const targets = [-6, -3, 0, 3, 6].map((x, index) => ({
    x,
    y: EYE_HEIGHT + (index % 2) * 1.2,
    z: 6 - Math.abs(x) / 2,
  }));
  return { random: 1, pose, before: { ...pose }, targets, shots: 0, hits: 0, sinceShot: 1, lastShotHit: false };
}

function shoot(game: Game): void {
  const hit = game.targets.find((target) => {
    const { x, y, z } = seenFrom(game.pose, target);
    return z > 0 && x * x + y * y < TARGET_RADIUS ** 2;
  });
  game.shots++;
  game.sinceShot = 0;
  game.lastShotHit = !!hit;
  if (!hit) return;
  game.hits++;
  Object.assign(hit, { x: randomBelow(game, 19) - 9, y: 1 + randomBelow(game, 3), z: randomBelow(game, 19) - 9 });
}

export function step(game: Game, { look, turn, walk, fire }: Actions<typeof actions>, seconds: number): void {
  const { pose } = game;
  // The view has shown this motion already, so it is not blended in again.
  pose.yaw += look.x * RADIANS_PER_PIXEL;
  pose.pitch = limitPitch(pose.pitch + look.y * RADIANS_PER_PIXEL);
  Object.assign(game.before, pose);

  pose.yaw += turn.x * TURN_SPEED * seconds;
  pose.pitch = limitPitch(pose.pitch + turn.y * TURN_SPEED * seconds);
  const stride = WALK_SPEED * seconds;
  pose.x = clamp(pose.x + (walk.x * Math.cos(pose.yaw) - walk.y * Math.sin(pose.yaw)) * stride, 1 - HALL, HALL - 1);
  pose.z = clamp(pose.z - (walk.x * Math.sin(pose.yaw) + walk.y * Math.cos(pose.yaw)) * stride, 1 - HALL, HALL - 1);

  game.sinceShot += seconds;
  if (fire.pressed) shoot(game);
}
