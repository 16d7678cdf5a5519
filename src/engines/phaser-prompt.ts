import { type DrawPromptOptions, drawPrompt, measurePrompt, watchPrompts } from '../bindings/index.js';
import { ofType } from '../core/check/rules.js';
import type { Definitions } from '../core/definition.js';
import type { Bindable } from '../core/player/player.js';
import { checkScene, type PhaserScene } from './phaser-scene.js';

/** The part of a `Phaser.GameObjects.Image` that a prompt uses. */
interface PromptImage {
  setTexture(key: string): unknown;
  once(event: string, listener: () => void): unknown;
}

interface PromptScene<Image> extends PhaserScene {
  readonly add: { image(x: number, y: number, key: string): Image };
  readonly textures: {
    exists(key: string): boolean;
    addCanvas(key: string, canvas: HTMLCanvasElement): unknown;
    remove(key: string): unknown;
  };
}

export interface ScenePromptOptions<Of extends Definitions = Definitions> extends DrawPromptOptions<Of> {
  /** As in CSS. Default `'16px sans-serif'`. */
  readonly font?: string;
  /** Default white. */
  readonly color?: string;
  /** Of the lines, when there are several. Default `'center'`. */
  readonly align?: 'left' | 'center' | 'right';
}

/** In pixels, for the strokes of a glyph and for letters that overhang. */
const MARGIN = 2;

function paint(canvas: HTMLCanvasElement, input: Bindable, text: string, options: ScenePromptOptions): void {
  const { font = '16px sans-serif', color = '#fff', align = 'center', ...rest } = options;
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.font = font;
  const { width, height } = measurePrompt(context, input, text, rest);
  const line = measurePrompt(context, input, 'H', rest).height;
  // A new size clears the context's settings too.
  Object.assign(canvas, { width: Math.ceil(width) + 2 * MARGIN, height: Math.ceil(height) + 2 * MARGIN });
  Object.assign(context, { font, fillStyle: color, textAlign: align, textBaseline: 'middle' });
  drawPrompt(context, input, text, MARGIN + width * { left: 0, center: 0.5, right: 1 }[align], MARGIN + line / 2, rest);
}

/**
 * Adds an image that shows `drawPrompt`'s text, such as `'Press {jump} to jump'`. It is drawn again after a rebind, a
 * change of device or `setText`, until it is destroyed.
 */
export function scenePrompt<Of extends Definitions, Image extends PromptImage>(
  scene: PromptScene<Image>,
  input: Bindable<Of>,
  text: string,
  x: number,
  y: number,
  options: ScenePromptOptions<NoInfer<Of>> = {},
): Image & { setText(text: string): void } {
  checkScene(scene, 'scenePrompt');
  ofType('object')(options, 'prompt options');
  const { textures } = scene;
  let shown = text;

  function makeTexture(words: string): string {
    const canvas = scene.sys.game.canvas.ownerDocument.createElement('canvas');
    paint(canvas, input as Bindable, words, options as ScenePromptOptions);
    let number = 0;
    while (textures.exists(`tickwise prompt ${number}`)) number++;
    textures.addCanvas(`tickwise prompt ${number}`, canvas);
    return `tickwise prompt ${number}`;
  }

  /** With a new texture, every version of Phaser works out the image's size and origin afresh. */
  function setText(words: string): void {
    if (!key) return;
    const old = key;
    key = makeTexture(words);
    shown = words;
    image.setTexture(key);
    textures.remove(old);
  }

  /** Empty once the image is destroyed. */
  let key = makeTexture(text);
  const image = scene.add.image(x, y, key);
  const stop = watchPrompts(input, () => setText(shown));
  image.once('destroy', () => {
    stop();
    // When the whole game is destroyed, its textures go first.
    if (textures.exists(key)) textures.remove(key);
    key = '';
  });
  return Object.assign(image, { setText });
}
