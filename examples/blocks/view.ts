import { beginFrame, box, drawAt, type Pen, write } from '../shared/paint.js';
import { COLUMNS, cellsOf, landing, type Piece, ROWS, type Shape } from './pieces.js';
import { FLASH, type Game } from './sim.js';

const CELL = 28;
const MARGIN = 14;
const SIDE = 104;
const MUTED = '#a3accb';
const COLORS: Record<Shape, string> = {
  I: '#5eead4',
  J: '#818cf8',
  L: '#fb923c',
  O: '#f9a8d4',
  S: '#a3e635',
  T: '#fde047',
  Z: '#fb7185',
};

export function draw(canvas: HTMLCanvasElement, game: Game): void {
  const height = ROWS * CELL + 2 * MARGIN;
  const { pen, width } = beginFrame(canvas, height);
  box(pen, '#151a33', 0, 0, width, height);
  drawAt(pen, MARGIN, MARGIN, () => drawWell(pen, game));
  drawAt(pen, COLUMNS * CELL + 2 * MARGIN + SIDE / 2, MARGIN, () => drawSide(pen, game));
}

function drawCell(pen: Pen, color: string, x: number, y: number): void {
  box(pen, color, x * CELL + 1, y * CELL + 1, CELL - 2, CELL - 2, 5);
  box(pen, '#0003', x * CELL + 1, y * CELL + CELL - 7, CELL - 2, 6, 4);
  box(pen, '#fff6', x * CELL + 5, y * CELL + 4, CELL - 10, 4, 2);
}

function drawPiece(pen: Pen, piece: Piece): void {
  for (const [x, y] of cellsOf(piece)) drawCell(pen, COLORS[piece.shape], x, y);
}

function drawWell(pen: Pen, game: Game): void {
  box(pen, '#090c1b', -3, -3, COLUMNS * CELL + 6, ROWS * CELL + 6, 9);
  for (let x = 1; x < COLUMNS; x += 2) box(pen, '#ffffff06', x * CELL, 0, CELL, ROWS * CELL);
  for (const [y, row] of game.well.entries()) {
    const full = row.every(Boolean);
    pen.globalAlpha = full ? game.flash / FLASH : 1;
    for (const [x, shape] of row.entries()) if (shape) drawCell(pen, full ? '#fff' : COLORS[shape], x, y);
  }
  if (game.flash || game.over || !game.tick) return;
  pen.globalAlpha = 0.22;
  drawPiece(pen, landing(game.well, game.piece));
  pen.globalAlpha = 1;
  drawPiece(pen, game.piece);
}

function drawTray(pen: Pen, title: string, top: number, places: number, shapes: Shape[]): void {
  box(pen, '#090c1b', -SIDE / 2, top, SIDE, 38 + places * 54, 9);
  write(pen, title, 0, top + 19, { size: 12, color: MUTED });
  for (const [index, shape] of shapes.slice(0, places).entries()) {
    drawAt(pen, 0, top + 57 + index * 54, () => {
      pen.scale(0.7, 0.7);
      drawPiece(pen, {
        shape,
        x: shape === 'I' ? -2 : shape === 'O' ? -1 : -1.5,
        y: shape === 'I' ? -1.5 : -1,
        turns: 0,
      });
    });
  }
}

function drawSide(pen: Pen, game: Game): void {
  drawTray(pen, 'NEXT', -3, 3, game.next);
  drawTray(pen, 'HOLD', 209, 1, game.held ? [game.held] : []);
  for (const [index, name] of (['score', 'lines', 'level'] as const).entries()) {
    write(pen, name.toUpperCase(), 0, 346 + index * 76, { size: 12, color: MUTED });
    write(pen, game[name], 0, 373 + index * 76, { size: 25 });
  }
}
