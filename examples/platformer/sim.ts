import { approach } from '../shared/numbers.js';
import { type Controls, FULL_DRAW } from './actions.js';
import { findTiles, HEIGHT, type Point, tileAt } from './level.js';

// Lengths are tiles, and times are ticks.
const RUN = 0.058;
const GRIP = 0.005;
const GRAVITY = 0.0032;
const JUMP = 0.138;
/** What is left of the climb once the button is up. */
const SHORT_JUMP = 0.05;
const FASTEST_FALL = 0.2;
/** A jump still works for this long after running off a ledge. */
const LEDGE_GRACE = 10;
const DASH = 0.17;
const DASH_TICKS = 24;
/** Half the hero's width and height. */
export const BODY = { x: 0.3, y: 0.45 };

export const CHECKPOINTS = findTiles('C');
export const [FLAG] = findTiles('F');

export interface Mover extends Point {
  vx: number;
  vy: number;
}

export interface Hero extends Mover {
  facing: number;
  /** For how much longer a jump works. */
  footing: number;
  dashing: number;
  mayDash: boolean;
  /** How far the bow is drawn, from 0 to 1. */
  draw: number;
}

export interface Game {
  tick: number;
  hero: Hero;
  /** Where the hero was a tick ago, for drawing between ticks. */
  before: Point;
  arrows: Mover[];
  gems: Point[];
  targets: Point[];
  checkpoint: number;
  over: boolean;
  events: ('jump' | 'dash' | 'shoot' | 'hit' | 'gem' | 'fall' | 'win')[];
}

function heroAt({ x, y }: Point): Hero {
  return { x, y, vx: 0, vy: 0, facing: 1, footing: 0, dashing: 0, mayDash: true, draw: 0 };
}

export function create(): Game {
  const [start] = CHECKPOINTS;
  const things = { arrows: [], gems: findTiles('*'), targets: findTiles('O') };
  return { tick: 0, hero: heroAt(start), before: start, ...things, checkpoint: 0, over: false, events: [] };
}

export function step(game: Game, controls: Controls): void {
  game.events = [];
  game.before = { x: game.hero.x, y: game.hero.y };
  if (game.over) return;
  game.tick++;
  runAndDash(game, controls);
  leap(game, controls);
  shoot(game, controls);
  moveHero(game);
  game.arrows = game.arrows.filter((arrow) => fly(game, arrow));
  touchThings(game);
}

function runAndDash({ hero, events }: Game, { left, right }: Controls): void {
  // With both held, the one that has been down for less time wins.
  const direction = left.down && right.down ? Math.sign(left.downTicks - right.downTicks) : +right.down - +left.down;
  if (hero.dashing) hero.dashing--;
  else if ((left.doubleTapped || right.doubleTapped) && hero.mayDash) {
    hero.facing = left.doubleTapped ? -1 : 1;
    hero.dashing = DASH_TICKS;
    hero.mayDash = false;
    events.push('dash');
  } else hero.facing = direction || +right.pressed - +left.pressed || hero.facing;
  hero.vx = hero.dashing ? hero.facing * DASH : approach(hero.vx, direction * RUN, GRIP);
}

function leap({ hero, events }: Game, { jump }: Controls): void {
  // `consume()` comes last, so a press made just before landing stays in the buffer until there is ground.
  if (hero.footing && jump.consume()) {
    hero.vy = -JUMP;
    hero.footing = hero.dashing = 0;
    events.push('jump');
  } else if (!jump.down) hero.vy = Math.max(hero.vy, -SHORT_JUMP);
  hero.vy = hero.dashing ? 0 : Math.min(FASTEST_FALL, hero.vy + GRAVITY);
}

function shoot({ hero, arrows, events }: Game, { bow }: Controls): void {
  hero.draw = bow.holdProgress;
  // Lost focus releases the button too, but as `cancelled`: the player did not let go.
  if (!bow.released || bow.cancelled) return;
  const speed = 0.09 + 0.16 * Math.min(1, bow.heldTicks / FULL_DRAW);
  arrows.push({ x: hero.x, y: hero.y, vx: hero.facing * speed, vy: -speed / 5 });
  events.push('shoot');
}

function isSolid(game: Game, x: number, y: number): boolean {
  return tileAt(x, y) === '#' || (tileAt(x, y) === '|' && game.targets.length > 0);
}

function moveHero(game: Game): void {
  const { hero } = game;
  if (hero.footing) hero.footing--;
  for (const [axis, speed] of [['x', 'vx'] as const, ['y', 'vy'] as const]) {
    hero[axis] += hero[speed];
    const blocked = [-BODY.x, BODY.x].some((x) => [-BODY.y, BODY.y].some((y) => isSolid(game, hero.x + x, hero.y + y)));
    if (!blocked) continue;
    const side = Math.sign(hero[speed]);
    hero[axis] = Math.round(hero[axis] + side * BODY[axis]) - side * (BODY[axis] + 0.001);
    hero[speed] = 0;
    if (axis === 'y' && side > 0) Object.assign(hero, { footing: LEDGE_GRACE, mayDash: true });
  }
}

/** Removes what is within reach of `by`, and returns whether there was any. */
function take(things: Point[], by: Point): boolean {
  const found = things.findIndex(({ x, y }) => Math.abs(x - by.x) < 0.6 && Math.abs(y - by.y) < 0.7);
  if (found >= 0) things.splice(found, 1);
  return found >= 0;
}

/** Returns whether the arrow is still in the air. */
function fly(game: Game, arrow: Mover): boolean {
  arrow.vy += GRAVITY / 3;
  arrow.x += arrow.vx;
  arrow.y += arrow.vy;
  const hit = take(game.targets, arrow);
  if (hit) game.events.push('hit');
  return !hit && !isSolid(game, arrow.x, arrow.y) && arrow.y < HEIGHT;
}

function touchThings(game: Game): void {
  const { hero } = game;
  if (take(game.gems, hero)) game.events.push('gem');
  if (hero.footing && hero.x > CHECKPOINTS[game.checkpoint + 1]?.x) game.checkpoint++;
  if (hero.x > FLAG.x) {
    game.over = true;
    game.events.push('win');
  } else if (tileAt(hero.x, hero.y) === '^' || hero.y > HEIGHT + 2) {
    game.before = CHECKPOINTS[game.checkpoint];
    game.hero = heroAt(game.before);
    game.events.push('fall');
  }
}
