import { type Race, STALL_EVERY } from './race.js';
import type { Score } from './score.js';

const PIXELS_PER_MS = 0.13;
const COLOURS = { seen: '#5eead4', lost: '#fb7185', doubled: '#fcd34d', dropped: '#fdba74', waiting: '#93c5fd' };

/** Clears a strip and shades its stalls. Returns its pen, with the origin at mid-height, and where a time lies. */
function begin(canvas: HTMLCanvasElement, race: Race): [CanvasRenderingContext2D, (time: number) => number] {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(0, height / 2);
  const xOf = (time: number): number => width - 10 - (race.time - time) * PIXELS_PER_MS;

  pen.fillStyle = '#ffffff14';
  for (let end = Math.ceil(race.time / STALL_EVERY) * STALL_EVERY; end > 0 && xOf(end) > 0; end -= STALL_EVERY) {
    pen.fillRect(xOf(end), -height / 2, -race.settings.stall * PIXELS_PER_MS, height);
  }
  return [pen, xOf];
}

export function drawTaps(canvas: HTMLCanvasElement, race: Race): void {
  const [pen, xOf] = begin(canvas, race);
  pen.fillStyle = '#eef1fb';
  for (const { from, to = race.time } of race.recent) pen.fillRect(xOf(from), -7, Math.max(2, xOf(to) - xOf(from)), 14);
}

/** Draws each tap at the time when it was made, in the shape that stands beside its count. */
export function drawMarks(canvas: HTMLCanvasElement, race: Race, score: Score): void {
  const [pen, xOf] = begin(canvas, race);
  const shapes = {
    seen: new Path2D('M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0'),
    lost: new Path2D('M-6-4l2-2 4 4 4-4 2 2-4 4 4 4-2 2-4-4-4 4-2-2 4-4z'),
    doubled: new Path2D('M0-17l6 6-6 6-6-6z'),
    dropped: new Path2D('M-5-4h10l-5 9z'),
    waiting: new Path2D('M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0M-3 0a3 3 0 1 1 6 0a3 3 0 1 1-6 0'),
  };
  const waiting = score.waiting.map((time) => ({ verdict: 'waiting' as const, time }));
  for (const { verdict, time } of [...score.marks, ...waiting]) {
    if (xOf(time) < -10) continue;
    pen.save();
    pen.translate(xOf(time), 0);
    pen.fillStyle = COLOURS[verdict];
    pen.fill(shapes[verdict]);
    pen.restore();
  }
}
