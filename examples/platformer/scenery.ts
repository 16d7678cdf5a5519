import { box, disc, drawAt, fade, type Pen, polygon } from '../shared/paint.js';
import { HEIGHT, tileAt } from './level.js';

/** One tile, in the units that the pen draws in. */
export const TILE = 32;

export function drawSky(pen: Pen, width: number, camera: number): void {
  const height = HEIGHT * TILE;
  polygon(pen, fade(pen, 0, height, '#1e1b4b', '#6d3a8c', '#fb9a6c'), 0, 0, width, 0, width, height, 0, height);
  for (let star = 1; star < 40; star++) disc(pen, '#fff8', (star * star * 37) % 900, (star * 53) % 150, 0.9);
  for (const radius of [70, 52]) disc(pen, '#fed7aa18', width * 0.72, 210, radius);
  disc(pen, '#fed7aa', width * 0.72, 210, 38);
  for (const [layer, color] of ['#6b3d86', '#45296b'].entries()) {
    const ridge = [0, height];
    for (let x = 0; x < width + 12; x += 12) {
      const along = x + camera * (0.15 + layer * 0.2) + layer * 400;
      ridge.push(x, 255 + layer * 55 + Math.sin(along / 95) * 26 + Math.sin(along / 41) * 9);
    }
    polygon(pen, color, ...ridge, width + 12, height);
  }
}

export function drawTiles(pen: Pen, width: number, camera: number, gateShut: boolean): void {
  for (let x = Math.floor(camera / TILE); x * TILE < camera + width; x++) {
    for (let y = 0; y < HEIGHT; y++) {
      const tile = tileAt(x, y);
      if (tile === '#') drawAt(pen, x * TILE, y * TILE, () => drawGround(pen, x, y));
      if (tile === '^') drawAt(pen, x * TILE, y * TILE, () => drawSpikes(pen));
      if (tile === '|' && gateShut) drawAt(pen, x * TILE, y * TILE, () => drawGate(pen));
    }
  }
}

function drawGround(pen: Pen, x: number, y: number): void {
  // A little too large, so that no seam shows between tiles.
  box(pen, '#1a1836', 0, 0, TILE + 1, TILE + 1);
  box(pen, '#272450', 4 + ((x * 7 + y * 11) & 15), 12 + (Math.abs(x * 5 + y * 3) % 13), 9, 5, 2);
  if (y === 0 || '#^|'.includes(tileAt(x, y - 1))) return;
  box(pen, '#0f9488', -1, 0, TILE + 3, 9, 3);
  box(pen, '#5eead4', -1, 0, TILE + 3, 4, 2);
}

function drawSpikes(pen: Pen): void {
  for (const x of [0, 16]) polygon(pen, '#fecdd3', x, TILE, x + 8, 10, x + 16, TILE);
}

function drawGate(pen: Pen): void {
  for (const x of [3, 14, 25]) box(pen, '#fb7185', x, 0, 4, TILE + 1);
  box(pen, '#be123c', 0, 13, TILE, 5, 2);
}
