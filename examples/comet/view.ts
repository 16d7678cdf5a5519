import type Phaser from 'phaser';
import { createSounds } from '../shared/sounds.js';
import { addComet, addText, RADIUS } from './art.js';
import { saved } from './saved.js';
import { type Body, RECHARGE, SIZE, type World } from './sim.js';

const sounds = createSounds({
  dash: [220, 660, 0.15],
  star: [880, 1760, 0.15],
  smash: [300, 80, 0.15, 'square'],
  hit: [180, 30, 0.5, 'sawtooth'],
});

export interface View {
  /** Shows what happened on the last tick. */
  react(): void;
  draw(alpha: number): void;
}

export function createView(scene: Phaser.Scene, world: World): View {
  const star = scene.add.image(0, 0, 'star');
  const comet = addComet(scene);
  const ring = scene.add.graphics();
  const rocks = new Map<Body, Phaser.GameObjects.Image>();
  const burst = { emitting: false, speed: { min: 60, max: 380 }, scale: { start: 1, end: 0 }, lifespan: 500 };
  const sparks = scene.add.particles(0, 0, 'spark', { ...burst, blendMode: 'ADD' });
  const score = addText(scene, SIZE / 2, 50, '', 48).setDepth(2);
  const lives = [0, 1, 2].map((i) =>
    scene.add
      .image(50 + i * 44, 50, 'comet')
      .setScale(0.6)
      .setDepth(2),
  );

  function react(): void {
    sounds.play(world.events.map(({ kind }) => kind));
    for (const { kind, x, y } of world.events) {
      if (kind !== 'dash') sparks.explode(18, x, y);
      if (kind === 'hit' && saved.shake) scene.cameras.main.shake(250, saved.shake / 400);
    }
  }

  function draw(alpha: number): void {
    // A frame falls between two ticks, so each body is drawn part of a step back.
    const back = world.lives ? 1 - alpha : 0;
    const place = (image: Phaser.GameObjects.Image, { x, y, vx, vy }: Body) =>
      image.setPosition(x - vx * back, y - vy * back);

    place(comet, world.comet)
      .setScale(world.dashing ? 1.4 : 1)
      .setAlpha(world.shielded ? 0.4 : 1);
    const charge = (1 - world.recharging / RECHARGE) * Math.PI * 2;
    ring.clear().lineStyle(3, 0x5eead4, world.recharging ? 0.3 : 0.9);
    ring.beginPath().arc(comet.x, comet.y, 30, 0, charge).strokePath();
    star.setPosition(world.star.x, world.star.y).setRotation(world.tick / 40);

    for (const rock of world.rocks) {
      if (!rocks.has(rock)) rocks.set(rock, scene.add.image(0, 0, 'rock').setScale(rock.radius / RADIUS));
    }
    for (const [rock, image] of rocks) {
      place(image, rock).setRotation((rock.x + rock.y) / 120);
      if (world.rocks.includes(rock)) continue;
      image.destroy();
      rocks.delete(rock);
    }

    score.setText(`${world.score}`);
    for (const [i, life] of lives.entries()) life.setAlpha(i < world.lives ? 1 : 0.15);
  }

  draw(1);
  return { react, draw };
}
