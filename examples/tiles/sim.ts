import { type Actions, ARROWS, button, DPAD, direction, WASD } from 'tickwise';
import { randomBelow } from '../shared/random.js';

export const actions = {
  move: direction([ARROWS, WASD, 'Swipe', 'PadLeftStick', DPAD]),
  undo: button(['KeyZ', 'PadEast'], { repeat: { delay: 400, interval: 120 } }),
  restart: button(['KeyR', 'PadNorth']),
  replay: button(['KeyP', 'PadWest']),
};

export const SIDE = 4;

export interface Board {
  /** Row by row. An empty cell is 0. */
  readonly cells: readonly number[];
  readonly score: number;
  readonly random: number;
}

/** The board is the last of `boards`, and the others are what undo goes back to. */
export interface Game {
  boards: readonly Board[];
}

function addTile(board: Board): Board {
  const dice = { random: board.random };
  const empty = board.cells.flatMap((value, at) => (value ? [] : at));
  const [at, value] = [empty[randomBelow(dice, empty.length)], randomBelow(dice, 10) ? 2 : 4];
  return { ...board, ...dice, cells: board.cells.map((old, index) => (index === at ? value : old)) };
}

const deal = (random: number): Board => addTile(addTile({ cells: Array(SIDE * SIDE).fill(0), score: 0, random }));

/** The board after every tile has slid by `x`, `y`, or undefined if none can. */
function slide(board: Board, x: number, y: number): Board | undefined {
  const cells = [...board.cells];
  let { score } = board;
  for (let line = 0; line < SIDE; line++) {
    const places = Array.from({ length: SIDE }, (_, step) => (x ? line * SIDE + step : step * SIDE + line));
    if (x + y > 0) places.reverse();
    const tiles = places.map((at) => cells[at]).filter(Boolean);
    for (let i = 0; i < tiles.length; i++) {
      if (tiles[i] !== tiles[i + 1]) continue;
      tiles.splice(i, 2, tiles[i] * 2);
      score += tiles[i];
    }
    for (const [step, at] of places.entries()) cells[at] = tiles[step] ?? 0;
  }
  return cells.some((value, at) => value !== board.cells[at]) ? addTile({ ...board, cells, score }) : undefined;
}

export const boardOf = ({ boards }: Game): Board => boards[boards.length - 1];
export const isStuck = (board: Board): boolean => [-1, 1].every((by) => !slide(board, by, 0) && !slide(board, 0, by));

export const create = ({ seed }: { seed: number }): Game => ({ boards: [deal(seed)] });

export function step(game: Game, { move, undo, restart }: Actions<typeof actions>): void {
  const board = boardOf(game);
  const next = restart.pressed ? deal(board.random) : move.value && slide(board, move.x, move.y);
  if (next) game.boards = [...game.boards, next];
  else if (undo.steps && game.boards.length > 1) game.boards = game.boards.slice(0, -1);
}
