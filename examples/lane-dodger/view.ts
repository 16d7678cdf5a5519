import { mix } from '../shared/numbers.js';
import { beginFrame, box, disc, drawAt, fade, type Pen, polygon, write } from '../shared/paint.js';
import { type Game, LANE_WIDTH } from './sim.js';

const HEIGHT = 640;
const CAR_Y = 520;
const EDGE = LANE_WIDTH * 1.5;

export interface Scene {
  readonly game: Game;
  readonly ghost?: { readonly world: Game; readonly ended: boolean };
  readonly best?: number;
}

/** Draws the game `alpha` of the way from the last tick to this one, so it is smooth at any display rate. */
export function draw(canvas: HTMLCanvasElement, { game, ghost, best }: Scene, alpha: number): void {
  const { pen, width } = beginFrame(canvas, HEIGHT);
  const distance = mix(game.before.distance, game.distance, alpha);
  const yOf = (at: number): number => CAR_Y - (at - distance);

  box(pen, '#120f2e', 0, 0, width, HEIGHT);
  drawAt(pen, width / 2, 0, () => {
    drawRoad(pen, distance);
    for (const { kind, lane, at } of game.things) {
      drawAt(pen, lane * LANE_WIDTH, yOf(at), () =>
        kind === 'coin' ? drawCoin(pen, distance - at) : drawBarrier(pen),
      );
    }
    const place = (car: Game, along: number): void => {
      const y = yOf(mix(car.before.distance, car.distance, along));
      drawAt(pen, mix(car.before.x, car.x, along), y, () => drawCar(pen, car, car !== game));
    };
    if (ghost) place(ghost.world, ghost.ended ? 1 : alpha);
    place(game, alpha);
  });

  polygon(pen, fade(pen, 0, 130, '#0b0920', '#0b0920c0', '#0b092000'), 0, 0, width, 0, width, 130, 0, 130);
  if (game.tick) write(pen, game.score, width / 2, 42, { size: 40 });
  if (best) write(pen, `BEST ${best}`, width / 2, 76, { size: 13, color: '#c4b5fd' });
}

function drawRoad(pen: Pen, distance: number): void {
  box(pen, '#1e2142', -EDGE, 0, EDGE * 2, HEIGHT);
  for (const side of [-1, 1]) {
    box(pen, '#e879f922', side * EDGE - 9, 0, 18, HEIGHT);
    box(pen, '#e879f9', side * EDGE - 1.5, 0, 3, HEIGHT);
    for (let y = (distance % 80) - 80; y < HEIGHT; y += 80) {
      box(pen, '#4b5490', (side * LANE_WIDTH) / 2 - 2, y, 4, 40, 2);
    }
    for (let y = ((distance + side * 60) % 240) - 240; y < HEIGHT + 40; y += 240) {
      for (const radius of [24, 13]) disc(pen, '#818cf81c', side * (EDGE + 24), y, radius);
      disc(pen, '#c7d2fe', side * (EDGE + 24), y, 3.5);
    }
  }
}

function drawBarrier(pen: Pen): void {
  box(pen, '#0005', -36, -8, 76, 30, 8);
  box(pen, '#fb7185', -38, -15, 76, 30, 6);
  for (const x of [-32, -10, 12]) polygon(pen, '#fff1f2', x + 10, -10, x + 20, -10, x + 10, 10, x, 10);
  for (const x of [-27, 27]) {
    disc(pen, '#fbbf2440', x, -17, 10);
    disc(pen, '#fde68a', x, -17, 4);
  }
}

function drawCoin(pen: Pen, spin: number): void {
  disc(pen, '#fbbf2420', 0, 0, 22);
  pen.scale(0.35 + 0.65 * Math.abs(Math.cos(spin / 70)), 1);
  disc(pen, '#f59e0b', 0, 0, 14);
  disc(pen, '#fde047', 0, 0, 11);
  box(pen, '#f59e0b', -2, -6, 4, 12, 2);
}

function drawCar(pen: Pen, car: Game, isGhost: boolean): void {
  pen.rotate(car.over ? 0.35 : (car.lane * LANE_WIDTH - car.x) / 330);
  if (isGhost) pen.globalAlpha = 0.35;
  else if (!car.over) {
    polygon(pen, fade(pen, -30, -190, '#ccfbf148', '#ccfbf100'), -16, -30, 16, -30, 52, -190, -52, -190);
    const trail = fade(pen, 32, 110, '#f43f5e90', '#f43f5e00');
    for (const x of [-16, 8]) polygon(pen, trail, x, 32, x + 8, 32, x + 6, 110, x + 2, 110);
  }
  for (const y of [-24, 10]) box(pen, '#05060f', -23, y, 46, 15, 4);
  box(pen, isGhost ? '#ddd6fe' : '#2dd4bf', -20, -34, 40, 68, 13);
  box(pen, '#f0fdfa', -3, -34, 6, 68);
  box(pen, '#0f2740', -15, -15, 30, 38, 8);
  box(pen, isGhost ? '#ddd6fe' : '#5eead4', -14, -3, 28, 18, 4);
  for (const x of [-16, 8]) {
    box(pen, '#fef9c3', x, -33, 8, 5, 2);
    box(pen, '#f43f5e', x, 30, 8, 4, 2);
  }
  if (car.over && !isGhost) {
    drawBurst(pen, '#f97316', 36);
    drawBurst(pen, '#fef08a', 20);
  }
}

function drawBurst(pen: Pen, color: string, size: number): void {
  const corners = Array.from({ length: 18 }, (_, index) => {
    const reach = index % 2 ? size / 2 : size;
    return [Math.cos((index * Math.PI) / 9) * reach, Math.sin((index * Math.PI) / 9) * reach - 34];
  });
  polygon(pen, color, ...corners.flat());
}
