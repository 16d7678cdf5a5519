import { clamp } from '../shared/numbers.js';
import { randomBelow } from '../shared/random.js';
import type { Controls } from './actions.js';
import {
  ALL_SHAPES,
  atTop,
  cellsOf,
  emptyRow,
  fits,
  landing,
  type Piece,
  ROWS,
  type Shape,
  turned,
  type Well,
} from './pieces.js';

// These, `create` and `step` make this module a `Simulation` for tickwise/replay. A game is plain data, which
// Tickwise hashes and copies.
export { actions } from './actions.js';
export const checksum = (game: Game): Game => game;
export const save = (game: Game): Game => game;
export const paused = (game: Game): boolean => game.paused;

// Times are ticks.
const FALL_BY_LEVEL = [48, 40, 32, 25, 19, 14, 10, 7, 5, 4, 3, 2, 1];
const LOCK_DELAY = 30;
/** A move restarts the lock delay, but only so often. */
const MOST_RESCUES = 15;
export const FLASH = 14;
const POINTS_BY_ROWS = [0, 100, 300, 500, 800];

const MENU = ['Resume', 'End game'];

export interface Game {
  tick: number;
  random: number;
  well: Well;
  piece: Piece;
  next: Shape[];
  held: Shape | '';
  mayHold: boolean;
  falling: number;
  resting: number;
  rescues: number;
  /** For how much longer full rows flash. */
  flash: number;
  lines: number;
  level: number;
  score: number;
  paused: boolean;
  /** The chosen line of the pause menu. */
  choice: number;
  over: boolean;
  events: ('shift' | 'turn' | 'lock' | 'clear')[];
}

export function create({ seed }: { seed: number }): Game {
  const game: Game = {
    tick: 0,
    random: seed,
    well: Array.from({ length: ROWS }, emptyRow),
    piece: atTop('T'),
    next: [],
    held: '',
    mayHold: true,
    falling: 0,
    resting: 0,
    rescues: 0,
    flash: 0,
    lines: 0,
    level: 1,
    score: 0,
    paused: false,
    choice: 0,
    over: false,
    events: [],
  };
  spawn(game, deal(game));
  return game;
}

export function step(game: Game, controls: Controls): void {
  game.events = [];
  if (game.over) return;
  game.tick++;

  if (controls.pause.pressed) {
    game.paused = !game.paused;
    game.choice = 0;
  } else if (game.paused) useMenu(game, controls);
  else if (!game.flash) usePiece(game, controls);
  else if (--game.flash === 0) clearRows(game);
}

function useMenu(game: Game, { choose, confirm }: Controls): void {
  game.choice = clamp(game.choice + choose.steps, 0, MENU.length - 1);
  if (!confirm.pressed) return;
  game.paused = false;
  game.over = MENU[game.choice] === 'End game';
}

function usePiece(game: Game, { shift, softDrop, hardDrop, turnLeft, turnRight, hold }: Controls): void {
  if (hold.pressed && game.mayHold) {
    const shape = game.held || deal(game);
    game.held = game.piece.shape;
    game.mayHold = false;
    spawn(game, shape);
    return;
  }

  if (turnRight.consume()) steer(game, turned(game.well, game.piece, 1), 'turn');
  if (turnLeft.consume()) steer(game, turned(game.well, game.piece, -1), 'turn');
  // `steps` counts the press and the repeats of this tick, so the game keeps no timer for a held key.
  for (let steps = Math.abs(shift.steps); steps > 0; steps--) {
    steer(game, { ...game.piece, x: game.piece.x + Math.sign(shift.steps) }, 'shift');
  }

  const room = landing(game.well, game.piece).y - game.piece.y;
  const pushed = hardDrop.pressed ? room : clamp(softDrop.steps, 0, room);
  const due = ++game.falling >= (FALL_BY_LEVEL[game.level - 1] ?? 1);
  if (pushed || due) {
    game.piece.y += pushed || Math.min(1, room);
    game.falling = 0;
  }
  game.score += pushed;
  if (hardDrop.pressed || (!room && ++game.resting >= LOCK_DELAY)) lock(game);
}

function steer(game: Game, piece: Piece | undefined, event: 'shift' | 'turn'): void {
  if (!piece || !fits(game.well, piece)) return;
  game.piece = piece;
  if (!game.events.includes(event)) game.events.push(event);
  if (game.resting && game.rescues++ < MOST_RESCUES) game.resting = 0;
}

function lock(game: Game): void {
  for (const [x, y] of cellsOf(game.piece)) game.well[y][x] = game.piece.shape;
  game.mayHold = true;
  if (game.well.some((row) => row.every(Boolean))) game.flash = FLASH;
  else spawn(game, deal(game));
  game.events.push(game.flash ? 'clear' : 'lock');
}

function clearRows(game: Game): void {
  const kept = game.well.filter((row) => !row.every(Boolean));
  const cleared = ROWS - kept.length;
  game.well = [...Array.from({ length: cleared }, emptyRow), ...kept];
  game.score += POINTS_BY_ROWS[cleared] * game.level;
  game.lines += cleared;
  game.level = 1 + Math.floor(game.lines / 10);
  spawn(game, deal(game));
}

function spawn(game: Game, shape: Shape): void {
  game.piece = atTop(shape);
  game.falling = game.resting = game.rescues = 0;
  game.over = !fits(game.well, game.piece);
}

/** Shapes come in shuffled sets of all seven, so none stays away for long. */
function deal(game: Game): Shape {
  const bag = game.next.length < 4 ? [...ALL_SHAPES] : [];
  while (bag.length) game.next.push(...bag.splice(randomBelow(game, bag.length), 1));
  return game.next.shift() as Shape;
}
