// The game has no image files: every texture is painted here.
import type Phaser from 'phaser';
import { SIZE } from './sim.js';

type Paint = CanvasRenderingContext2D;

/** Round pictures are painted about their middle, in a square of twice this. */
export const RADIUS = 64;

function glow(paint: Paint, x: number, y: number, radius: number, ...colours: string[]): void {
  const gradient = paint.createRadialGradient(x, y, 0, x, y, radius);
  for (const [i, colour] of colours.entries()) gradient.addColorStop(i / (colours.length - 1), colour);
  paint.fillStyle = gradient;
  paint.fillRect(x - radius, y - radius, radius * 2, radius * 2);
}

/** Traces a shape whose corners are evenly spaced, at these distances from the middle. */
function outline(paint: Paint, distances: number[]): void {
  paint.beginPath();
  for (const [i, distance] of distances.entries()) {
    const angle = (i / distances.length) * Math.PI * 2;
    paint.lineTo(Math.sin(angle) * distance, -Math.cos(angle) * distance);
  }
  paint.closePath();
}

const PICTURES: Record<string, (paint: Paint) => void> = {
  comet: (paint) => glow(paint, 0, 0, RADIUS, '#fff', '#e0fffa', '#5eead470', '#38bdf830', '#38bdf810', '#38bdf800'),
  tail: (paint) => glow(paint, 0, 0, RADIUS / 2, '#5eead4', '#3b82f680', '#3b82f600'),
  spark: (paint) => glow(paint, 0, 0, RADIUS / 4, '#fff', '#fbbf24', '#f9731600'),
  star(paint) {
    glow(paint, 0, 0, RADIUS, '#fbbf2490', '#fbbf2420', '#fbbf2400');
    outline(paint, Array(5).fill([28, 13]).flat());
    paint.fillStyle = '#fde68a';
    paint.fill();
  },
  rock(paint) {
    outline(paint, [62, 56, 63, 58, 50, 61, 63, 53, 60, 63, 54]);
    paint.clip();
    glow(paint, -24, -24, RADIUS * 1.6, '#b8a4c9', '#6b5786', '#2e2447');
    for (const [x, y, radius] of [
      [18, -20, 16],
      [-22, 14, 20],
      [24, 26, 12],
    ]) {
      glow(paint, x, y, radius, '#2e244790', '#2e244790', '#2e244780', '#2e244700');
    }
  },
};

function paintSky(paint: Paint): void {
  paint.fillStyle = '#080a1c';
  paint.fillRect(0, 0, SIZE, SIZE);
  glow(paint, 140, 160, 560, '#4338ca60', '#4338ca00');
  glow(paint, 720, 680, 520, '#be185d48', '#be185d00');
  for (let i = 0; i < 160; i++) {
    glow(paint, Math.random() * SIZE, Math.random() * SIZE, 1 + Math.random() ** 3 * 3, '#fffc', '#fff0');
  }
}

export function paintTextures({ textures }: Phaser.Scene): void {
  function add(key: string, size: number, origin: number, draw: (paint: Paint) => void): void {
    const texture = textures.createCanvas(key, size, size) as Phaser.Textures.CanvasTexture;
    texture.context.translate(origin, origin);
    draw(texture.context);
    texture.refresh();
  }
  add('sky', SIZE, 0, paintSky);
  for (const [key, draw] of Object.entries(PICTURES)) add(key, RADIUS * 2, RADIUS, draw);
}

export const addText = (
  scene: Phaser.Scene,
  x: number,
  y: number,
  text: string,
  size: number,
): Phaser.GameObjects.Text =>
  scene.add.text(x, y, text, { font: `600 ${size}px system-ui,sans-serif`, color: '#eef1fb' }).setOrigin(0.5);

/** A menu's heading, over a veil that dims whatever is behind it. */
export function addHeading(scene: Phaser.Scene, text: string): void {
  scene.add.rectangle(0, 0, SIZE, SIZE, 0x080a1c, 0.7).setOrigin(0);
  addText(scene, SIZE / 2, 130, text, 72);
}

/** A comet, and the tail that follows it. */
export function addComet(scene: Phaser.Scene): Phaser.GameObjects.Image {
  const comet = scene.add.image(0, 0, 'comet').setDepth(1);
  const fading = { scale: { start: 0.9, end: 0.1 }, alpha: { start: 0.6, end: 0 } };
  scene.add.particles(0, 0, 'tail', { ...fading, follow: comet, speed: 24, lifespan: 600, blendMode: 'ADD' });
  return comet;
}
