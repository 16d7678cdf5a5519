export const COLUMNS = 10;
export const ROWS = 20;

/** Each shape in the square that it turns in. */
const SHAPES = {
  I: ['....', '####', '....', '....'],
  J: ['#..', '###', '...'],
  L: ['..#', '###', '...'],
  O: ['##', '##'],
  S: ['.##', '##.', '...'],
  T: ['.#.', '###', '...'],
  Z: ['##.', '.##', '...'],
};

export type Shape = keyof typeof SHAPES;
export const ALL_SHAPES = Object.keys(SHAPES) as Shape[];

/** Rows from the top. */
export type Well = (Shape | '')[][];

export interface Piece {
  shape: Shape;
  x: number;
  y: number;
  /** Quarter turns to the right, from 0 to 3. */
  turns: number;
}

export const emptyRow = (): Well[number] => Array(COLUMNS).fill('');

export const atTop = (shape: Shape): Piece => ({ shape, x: (COLUMNS - SHAPES[shape].length) >> 1, y: 0, turns: 0 });

export function cellsOf(piece: Piece): [x: number, y: number][] {
  const rows = SHAPES[piece.shape];
  const cells: [number, number][] = [];
  for (const [row, marks] of rows.entries()) {
    for (const [column, mark] of [...marks].entries()) {
      let [x, y] = [column, row];
      for (let turn = 0; turn < piece.turns; turn++) [x, y] = [rows.length - 1 - y, x];
      if (mark === '#') cells.push([piece.x + x, piece.y + y]);
    }
  }
  return cells;
}

export const fits = (well: Well, piece: Piece): boolean => cellsOf(piece).every(([x, y]) => well[y]?.[x] === '');

/** Where the piece would come to rest. */
export function landing(well: Well, piece: Piece): Piece {
  const lower = { ...piece, y: piece.y + 1 };
  return fits(well, lower) ? landing(well, lower) : piece;
}

/** The piece after a quarter turn, nudged off a wall or the floor if it must be. Undefined if there is no room. */
export function turned(well: Well, piece: Piece, direction: number): Piece | undefined {
  const turns = (piece.turns + direction) & 3;
  const sideways = piece.shape === 'I' ? [0, -1, 1, -2, 2] : [0, -1, 1];
  return [0, 1, -1]
    .flatMap((down) => sideways.map((right) => ({ ...piece, turns, x: piece.x + right, y: piece.y + down })))
    .find((nudged) => fits(well, nudged));
}
