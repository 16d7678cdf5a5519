import { mix } from '../shared/numbers.js';
import { beginFrame, box, disc, drawAt, type Pen, polygon, write } from '../shared/paint.js';
import { BODY, DASH_WAIT, type Fighter, type Game, isDashing, RING } from './sim.js';

export const COLORS = ['#5eead4', '#f0abfc', '#fbbf24', '#93c5fd'];
const SIZE = 2 * RING + 50;

function drawFighter(pen: Pen, fighter: Fighter): void {
  const { seat, speed, facing } = fighter;
  const color = COLORS[seat];
  if (isDashing(fighter)) for (const back of [1, 2, 3]) disc(pen, `${color}40`, -speed.x * back, -speed.y * back, BODY);
  if (fighter.sinceDash === DASH_WAIT) disc(pen, `${color}38`, 0, 0, BODY + 6);
  disc(pen, color, 0, 0, BODY);
  disc(pen, color, facing.x * (BODY + 3), facing.y * (BODY + 3), 5);
  write(pen, fighter.gems, 0, 1, { color: '#0b0e1a', size: 18 });
  write(pen, `P${seat + 1}`, 0, -BODY - 18, { color, size: 13 });
}

export function draw(canvas: HTMLCanvasElement, game: Game, alpha: number): void {
  const height = SIZE * Math.max(1, canvas.clientHeight / canvas.clientWidth);
  const { pen, width } = beginFrame(canvas, height);
  box(pen, '#070912', 0, 0, width, height);
  pen.translate(width / 2, height / 2);
  disc(pen, '#6366f126', 0, 0, RING + 14);
  disc(pen, game.cheer ? COLORS[game.winner] : '#6366f1', 0, 0, RING + 3);
  for (const ring of [4, 3, 2, 1]) disc(pen, ring % 2 ? '#171d3d' : '#131834', 0, 0, (RING * ring) / 4);

  for (const { x, y } of game.fighters.length ? game.gems : []) {
    disc(pen, '#fb718530', x, y, 17);
    polygon(pen, '#fb7185', x, y - 12, x + 9, y, x, y + 12, x - 9, y);
    polygon(pen, '#fecdd3', x, y - 12, x, y, x - 9, y);
  }
  for (const fighter of game.fighters) {
    const { before, x, y } = fighter;
    drawAt(pen, mix(before.x, x, alpha), mix(before.y, y, alpha), () => drawFighter(pen, fighter));
  }
  if (game.cheer) write(pen, `Player ${game.winner + 1} wins`, 0, 0, { color: COLORS[game.winner], size: 48 });
}
