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

/** A recording names the rules that it was played under. One that names none was played under the first. */
export const RULES = 2;

/** What the player asked of the piece on one tick. */
interface Moves {
  hold: boolean;
  turnRight: boolean;
  turnLeft: boolean;
  shift: number;
  softDrop: number;
  hardDrop: boolean;
}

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
  /** Moves made during the flash, for the next piece. The first rules kept none. */
  waiting?: Moves[];
  lines: number;
  level: number;
  score: number;
  /** The pause menu of an old recording, and its chosen line. */
  paused: boolean;
  choice: number;
  over: boolean;
  events: ('shift' | 'turn' | 'lock' | 'clear')[];
}

export function create({ seed, rules = 1 }: { seed: number; rules?: number }): Game {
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
  if (rules > 1) game.waiting = [];
  spawn(game, deal(game));
  return game;
}

export function step(game: Game, controls: Controls): void {
  game.events = [];
  if (game.over) return;
  game.tick++;

  if (game.paused) useOldMenu(game, controls);
  else if (game.waiting) play(game, game.waiting, controls);
  else playByFirstRules(game, controls);
}

/**
 * Kept so that old recordings still play. Their pause menu was part of the game. Now `createPause` takes the press of
 * `pause`, so a new game never gets here.
 */
function useOldMenu(game: Game, { pause, choose, confirm }: Controls): void {
  if (pause.pressed) {
    togglePause(game);
    return;
  }
  game.choice = clamp(game.choice + choose.steps, 0, MENU.length - 1);
  if (!confirm.pressed) return;
  game.paused = false;
  game.over = MENU[game.choice] === 'End game';
}

function togglePause(game: Game): void {
  game.paused = !game.paused;
  game.choice = 0;
}

/** Every press counts: those of one tick all happen, and those made while there is no piece wait for the next. */
function play(game: Game, waiting: Moves[], controls: Controls): void {
  const moves = readMoves(controls);
  if (!game.flash || Object.values(moves).some(Boolean)) waiting.push(moves);
  if (game.flash) fadeRows(game);
  while (waiting.length && !game.flash && !game.over) {
    const next = waiting.shift() as Moves;
    if (next.hold && game.mayHold) holdPiece(game);
    if (!game.over) movePiece(game, next);
  }
  // A held key charges its DAS during the flash, but its repeats are put off, so that only real taps wait.
  if (game.flash) for (const axis of [controls.shift, controls.softDrop]) axis.cutCharge({ ticks: 2 });
  if (controls.pause.pressed) togglePause(game);
}

/** Kept so that old recordings still play. A pause, a flash or a hold took the whole tick. */
function playByFirstRules(game: Game, controls: Controls): void {
  if (controls.pause.pressed) togglePause(game);
  else if (game.flash) fadeRows(game);
  else if (controls.hold.pressed && game.mayHold) holdPiece(game);
  else movePiece(game, readMoves(controls));
}

function readMoves({ hold, turnRight, turnLeft, shift, softDrop, hardDrop }: Controls): Moves {
  return {
    hold: hold.pressed,
    // Not `pressed`, since recordings under the first rules have buffered turns.
    turnRight: turnRight.consume(),
    turnLeft: turnLeft.consume(),
    // `steps` counts the press and the repeats of this tick, so the game keeps no timer for a held key.
    shift: shift.steps,
    softDrop: softDrop.steps,
    hardDrop: hardDrop.pressed,
  };
}

function holdPiece(game: Game): void {
  const shape = game.held || deal(game);
  game.held = game.piece.shape;
  game.mayHold = false;
  spawn(game, shape);
}

function movePiece(game: Game, { turnRight, turnLeft, shift, softDrop, hardDrop }: Moves): void {
  if (turnRight) steer(game, turned(game.well, game.piece, 1), 'turn');
  if (turnLeft) steer(game, turned(game.well, game.piece, -1), 'turn');
  for (let steps = Math.abs(shift); steps > 0; steps--) {
    steer(game, { ...game.piece, x: game.piece.x + Math.sign(shift) }, 'shift');
  }

  const room = landing(game.well, game.piece).y - game.piece.y;
  const pushed = hardDrop ? room : clamp(softDrop, 0, room);
  const due = ++game.falling >= (FALL_BY_LEVEL[game.level - 1] ?? 1);
  if (pushed || due) {
    game.piece.y += pushed || Math.min(1, room);
    game.falling = 0;
  }
  game.score += pushed;
  if (hardDrop || (!room && ++game.resting >= LOCK_DELAY)) lock(game);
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

function fadeRows(game: Game): void {
  if (--game.flash) return;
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
