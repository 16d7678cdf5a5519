import type Phaser from 'phaser';
import { type Glyph, promptFor, watchPrompts } from 'tickwise/bindings';
import { addText } from './art.js';
import { controls } from './game.js';
import { SIZE } from './sim.js';

const HEIGHT = 44;
const GAP = 12;
const BETWEEN = 36;

/** Glyphs that look the same have the same `svg`, so each is drawn once. */
function textureOf({ textures }: Phaser.Scene, glyph: Glyph): string {
  if (!textures.exists(glyph.svg)) {
    const texture = textures.createCanvas(glyph.svg, Math.ceil((HEIGHT * glyph.width) / glyph.height), HEIGHT);
    if (texture) glyph.draw(texture.context, 0, 0, HEIGHT, '#fff');
    texture?.refresh();
  }
  return glyph.svg;
}

/** A line such as "[Space] Dash" at the foot of the canvas. It follows the device in use and any rebind. */
export function addPrompts(
  scene: Phaser.Scene,
  captions: { [Name in keyof typeof controls.definitions]?: string },
): void {
  const line = scene.add
    .container(0, SIZE - HEIGHT)
    .setDepth(2)
    .setName('prompts');

  function draw(): void {
    line.removeAll(true);
    let x = 0;
    for (const [action, caption] of Object.entries(captions)) {
      const { control, glyph, label, scheme } = promptFor(controls, action as keyof typeof captions);
      // An on-screen control has its name written on it already.
      if (scheme === 'touch' && !control) continue;
      const picture = scene.add.image(x, 0, textureOf(scene, glyph)).setOrigin(0, 0.5).setName(label);
      const words = addText(scene, x + picture.width + GAP, 0, caption, 26).setOrigin(0, 0.5);
      line.add([picture, words]);
      x = words.x + words.width + BETWEEN;
    }
    line.x = (SIZE - x + BETWEEN) / 2;
  }

  draw();
  scene.events.once('shutdown', watchPrompts(controls, draw));
}
