import { beginFrame, box, disc, type Pen, write } from '../shared/paint.js';
import { BALL, type Body, type Game, KICK_SHOWN, PITCH, PLAYER, REACH } from './sim.js';

const COLORS = ['#5eead4', '#fdba74'];
const MARGIN = 10;

function ring(pen: Pen, color: string, { x, y }: Pick<Body, 'x' | 'y'>, radius: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = 2;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** The predicted world is solid, and the confirmed one is outlines. */
export function draw(canvas: HTMLCanvasElement, predicted: Game, confirmed: Game, notice: string | false): void {
  const height = PITCH.height + 2 * MARGIN;
  const { pen, width } = beginFrame(canvas, height);
  box(pen, '#070912', 0, 0, width, height);
  pen.translate(width / 2, height / 2);
  box(pen, '#151a2e', -PITCH.width / 2, -PITCH.height / 2, PITCH.width, PITCH.height, 8);
  box(pen, '#2a3152', -1, -PITCH.height / 2, 2, PITCH.height);
  ring(pen, '#2a3152', { x: 0, y: 0 }, 44);

  for (const [seat, color] of COLORS.entries()) {
    const side = 2 * seat - 1;
    box(pen, color, side * (PITCH.width / 2 + 2) - 2, -PITCH.goal / 2, 4, PITCH.goal, 2);
    // A goal that is only predicted may yet be taken back, so the score is the confirmed one.
    write(pen, confirmed.players[seat].goals, side * 30, -112, { size: 28, color });
    ring(pen, `${color}70`, confirmed.players[seat], PLAYER);
  }
  ring(pen, '#eef1fb70', confirmed.ball, BALL);
  for (const [seat, player] of predicted.players.entries()) {
    const age = player.sinceKick / KICK_SHOWN;
    if (age < 1) disc(pen, `${COLORS[seat]}40`, player.x, player.y, PLAYER + (REACH - PLAYER) * Math.sqrt(age));
    disc(pen, COLORS[seat], player.x, player.y, PLAYER);
  }
  disc(pen, '#eef1fb', predicted.ball.x, predicted.ball.y, BALL);
  if (notice) write(pen, notice, 0, 112, { size: 18, color: '#fcd34d' });
}
