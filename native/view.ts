import { type Game, LANE_WIDTH } from '../examples/lane-dodger/sim.js';
import { mix } from '../examples/shared/numbers.js';
import { sdl, type Window } from './sdl.js';

const CAR_Y = 520;
const EDGE = LANE_WIDTH * 1.5;

/** SDL draws no text. Each digit is five rows of three dots, and each row is one octal digit. */
const DIGITS = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
const DOT = 7;

/** Fills a rectangle around x, y, where x counts from the middle of the road. */
type Box = (color: number, x: number, y: number, width: number, height: number) => void;

/** Draws the game `alpha` of the way from the last tick to this one. */
export function draw({ renderer, width, height }: Window, game: Game, alpha: number): void {
  const box: Box = (color, x, y, wide, high) => {
    sdl.setColor(renderer, color >> 16, (color >> 8) & 255, color & 255, 255);
    sdl.fillRect(renderer, Int32Array.of(width / 2 + x - wide / 2, y - high / 2, wide, high));
  };
  const distance = mix(game.before.distance, game.distance, alpha);

  box(0x120f2e, 0, height / 2, width, height);
  box(0x1e2142, 0, height / 2, EDGE * 2, height);
  for (const side of [-1, 1]) {
    box(0xe879f9, side * EDGE, height / 2, 4, height);
    for (let y = (distance % 80) - 80; y < height + 20; y += 80) box(0x4b5490, (side * LANE_WIDTH) / 2, y, 4, 40);
  }
  for (const { kind, lane, at } of game.things) {
    (kind === 'coin' ? drawCoin : drawBarrier)(box, lane * LANE_WIDTH, CAR_Y - (at - distance));
  }
  drawCar(box, mix(game.before.x, game.x, alpha), game.over);
  box(0x0b0920, 0, 32, width, 64);
  drawScore(box, game.score);
  sdl.present(renderer);
}

function drawCoin(box: Box, x: number, y: number): void {
  box(0xfde047, x, y, 26, 16);
  box(0xfde047, x, y, 16, 26);
  box(0xf59e0b, x, y, 4, 12);
}

function drawBarrier(box: Box, x: number, y: number): void {
  box(0xfb7185, x, y, 76, 30);
  for (const stripe of [-22, 0, 22]) box(0xfff1f2, x + stripe, y, 10, 20);
}

function drawCar(box: Box, x: number, crashed: boolean): void {
  for (const axle of [-17, 17]) box(0x05060f, x, CAR_Y + axle, 48, 14);
  box(crashed ? 0xf97316 : 0x2dd4bf, x, CAR_Y, 40, 68);
  box(0x0f2740, x, CAR_Y + 4, 30, 38);
  box(crashed ? 0xfdba74 : 0x5eead4, x, CAR_Y + 6, 28, 18);
  for (const side of [-12, 12]) box(0xfef9c3, x + side, CAR_Y - 31, 8, 4);
}

function drawScore(box: Box, score: number): void {
  const digits = [...`${score}`];
  for (const [place, digit] of digits.entries()) {
    const middle = (place - (digits.length - 1) / 2) * 4 * DOT;
    for (let dot = 0; dot < 15; dot++) {
      const lit = (DIGITS[+digit] >> (14 - dot)) & 1;
      if (lit) box(0xeef1fb, middle + ((dot % 3) - 1) * DOT, 18 + Math.floor(dot / 3) * DOT, DOT, DOT);
    }
  }
}
