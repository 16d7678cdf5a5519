import { clamp, mix } from '../shared/numbers.js';
import { beginFrame, box, disc, drawAt, type Pen, polygon, write } from '../shared/paint.js';
import { TICK_RATE } from './actions.js';
import { findTiles, HEIGHT, type Point, WIDTH } from './level.js';
import { drawSky, drawTiles, TILE } from './scenery.js';
import { CHECKPOINTS, FLAG, type Game, type Hero, type Mover } from './sim.js';

const GEMS = findTiles('*').length;
/** How many tiles the player can always see across. */
const LEAST_ACROSS = 13;
const UNDER_THUMBS = matchMedia('(pointer: coarse) and (orientation: landscape)');

export const gemsText = (game: Game): string => `${GEMS - game.gems.length} / ${GEMS}`;
export const timeText = (game: Game): string => `${(game.tick / TICK_RATE).toFixed(1)} s`;

export function draw(canvas: HTMLCanvasElement, game: Game, alpha: number): void {
  // A tall screen shows the level as a band, since filling its height would hide the next jump.
  const height = Math.max(HEIGHT, (LEAST_ACROSS * canvas.clientHeight) / (canvas.clientWidth || 1)) * TILE;
  const { pen, width } = beginFrame(canvas, height);
  box(pen, '#070912', 0, 0, width, height);
  pen.translate(0, (height - HEIGHT * TILE) * 0.3);
  const hero = { x: mix(game.before.x, game.hero.x, alpha), y: mix(game.before.y, game.hero.y, alpha) };
  const following = hero.x * TILE - width * 0.35;
  // With thumbs on the corners of the picture, the camera goes past the level's ends to keep the hero between them.
  const camera = UNDER_THUMBS.matches ? following : clamp(following, 0, WIDTH * TILE - width);
  const place = ({ x, y }: Point, paint: () => void): void => drawAt(pen, x * TILE, y * TILE, paint);

  drawSky(pen, width, camera);
  drawAt(pen, -camera, 0, () => {
    drawTiles(pen, width, camera, game.targets.length > 0);
    for (const [index, post] of CHECKPOINTS.entries()) place(post, () => drawLantern(pen, index <= game.checkpoint));
    for (const gem of game.gems) place(gem, () => drawGem(pen, Math.sin(game.tick / 30 + gem.x) * 3));
    for (const target of game.targets) place(target, () => drawTarget(pen));
    for (const arrow of game.arrows) place(arrow, () => drawArrow(pen, arrow, alpha));
    place(FLAG, () => drawFlag(pen));
    place(hero, () => drawHero(pen, game.hero));
  });

  drawAt(pen, 26, 26, () => drawGem(pen, 0));
  write(pen, gemsText(game), 44, 27, { align: 'left' });
  write(pen, timeText(game), 18, 54, { align: 'left' });
}

function drawGem(pen: Pen, bob: number): void {
  pen.translate(0, bob);
  disc(pen, '#fde04722', 0, 0, 14);
  polygon(pen, '#fde047', 0, -10, 8, 0, 0, 10, -8, 0);
  polygon(pen, '#f59e0b', 0, -10, 8, 0, 0, 10);
}

function drawLantern(pen: Pen, lit: boolean): void {
  box(pen, '#1a1836', -2, -22, 4, 38);
  if (lit) disc(pen, '#5eead433', 0, -25, 16);
  box(pen, lit ? '#99f6e4' : '#1a1836', -6, -32, 12, 14, 4);
}

function drawTarget(pen: Pen): void {
  box(pen, '#fecdd3', -1, -80, 2, 70);
  for (const [index, radius] of [17, 12, 7, 3].entries()) disc(pen, index % 2 ? '#fff1f2' : '#f43f5e', 0, 0, radius);
}

function drawFlag(pen: Pen): void {
  box(pen, '#eef1fb', -2, -74, 4, 90, 2);
  polygon(pen, '#fde047', 2, -72, 44, -57, 2, -42);
}

function drawArrow(pen: Pen, { vx, vy }: Mover, alpha: number): void {
  pen.translate(vx * (alpha - 1) * TILE, vy * (alpha - 1) * TILE);
  pen.rotate(Math.atan2(vy, vx));
  box(pen, '#fff7ed', -18, -1, 18, 2);
  polygon(pen, '#fde047', -3, -4, 5, 0, -3, 4);
}

function drawArc(pen: Pen, color: string, radius: number, from: number, to: number): void {
  Object.assign(pen, { strokeStyle: color, lineWidth: 3, lineCap: 'round' });
  pen.beginPath();
  pen.arc(0, 0, radius, from, to);
  pen.stroke();
}

function drawHero(pen: Pen, hero: Hero): void {
  if (hero.draw) {
    const top = -Math.PI / 2;
    drawAt(pen, 0, -34, () => {
      drawArc(pen, '#fff3', 9, 0, 2 * Math.PI);
      drawArc(pen, hero.draw < 1 ? '#fff' : '#fde047', 9, top, top + hero.draw * 2 * Math.PI);
    });
  }
  const stretch = hero.dashing ? 0.8 : 1 + Math.abs(hero.vy);
  const stride = hero.footing && hero.vx ? Math.sin(hero.x * 5) * 4 : 0;
  pen.scale(hero.facing / stretch, stretch);
  if (hero.dashing) for (const length of [30, 50, 70]) box(pen, '#fff3', -length, -12, length, 22, 9);
  polygon(pen, '#f43f5e', -6, -1, -15 - Math.abs(hero.vx) * 130, -3 - hero.vy * 50 + stride / 2, -8, 7);
  for (const side of [-1, 1]) box(pen, '#c7d2fe', side * (4 + stride) - 3, 8, 6, 7, 2);
  box(pen, '#fff7ed', -10, -15, 20, 26, 8);
  box(pen, '#f43f5e', -10, -1, 20, 4, 1);
  for (const x of [0, 5]) box(pen, '#1a1836', x, -10, 2.6, 6, 1);
  if (!hero.draw) return;
  drawArc(pen, '#fb923c', 16, -0.9, 0.9);
  drawAt(pen, 26 - hero.draw * 7, 0, () => drawArrow(pen, { x: 0, y: 0, vx: 1, vy: 0 }, 1));
}
