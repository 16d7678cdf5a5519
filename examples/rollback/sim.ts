import type { Actions } from 'tickwise';
import type { actions } from './actions.js';

export { actions } from './actions.js';

export const PITCH = { width: 400, height: 280, goal: 110 };
export const PLAYER = 16;
export const BALL = 9;
export const REACH = 46;
export const KICK_SHOWN = 10;

/** Speeds are in units per tick. */
export interface Body {
  x: number;
  y: number;
  dx: number;
  dy: number;
}

export interface Player extends Body {
  kicks: number;
  sinceKick: number;
  goals: number;
}

export interface Game {
  players: Player[];
  ball: Body;
}

const at = (x: number): Body => ({ x, y: 0, dx: 0, dy: 0 });

export const create = (): Game => ({
  players: [-120, 120].map((x) => ({ ...at(x), kicks: 0, sinceKick: KICK_SHOWN, goals: 0 })),
  ball: at(0),
});

/** `Math.sqrt` is exact in every engine. `Math.hypot` and `Math.sin` are not, and would part two browsers' worlds. */
export const distance = (a: Body, b: Body): number => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

function roll(body: Body, radius: number, friction: number, bounce: number): void {
  const [right, bottom] = [PITCH.width / 2 - radius, PITCH.height / 2 - radius];
  body.x += body.dx *= friction;
  body.y += body.dy *= friction;
  if (Math.abs(body.x) > right) Object.assign(body, { x: Math.sign(body.x) * right, dx: -body.dx * bounce });
  if (Math.abs(body.y) > bottom) Object.assign(body, { y: Math.sign(body.y) * bottom, dy: -body.dy * bounce });
}

function push(ball: Body, from: Body, speed: number): void {
  const length = distance(ball, from) || 1;
  ball.dx = ((ball.x - from.x) / length) * speed;
  ball.dy = ((ball.y - from.y) / length) * speed;
}

export function step(game: Game, ...inputs: Actions<typeof actions>[]): void {
  const { players, ball } = game;
  for (const [seat, { move, kick }] of inputs.entries()) {
    const player = players[seat];
    player.dx += move.x * 0.5;
    player.dy += move.y * 0.5;
    roll(player, PLAYER, 0.85, 0);
    player.sinceKick = kick.pressed ? 0 : Math.min(KICK_SHOWN, player.sinceKick + 1);
    if (kick.pressed) player.kicks++;
    if (kick.pressed && distance(player, ball) < REACH) push(ball, player, 7);
    else if (distance(player, ball) < PLAYER + BALL) push(ball, player, 3.5);
  }
  roll(ball, BALL, 0.985, 0.9);
  if (Math.abs(ball.x) < PITCH.width / 2 - BALL || Math.abs(ball.y) > PITCH.goal / 2) return;
  players[ball.x > 0 ? 0 : 1].goals++;
  game.ball = at(0);
}
