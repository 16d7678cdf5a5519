import { list, ofType, refuse } from '../core/check/rules.js';
import { type CanvasMenu, type CanvasMenuOptions, canvasMenu } from '../ui/navigate/canvas.js';
import type { MenuItem } from '../ui/navigate/items.js';
import { checkScene, hook, type PhaserScene } from './phaser-scene.js';
import { gameSource } from './phaser-source.js';

type MenuBox = Pick<MenuItem, 'x' | 'y' | 'width' | 'height'>;

/** The part of a game object, such as a text, an image or a container, that a menu uses. */
interface MenuObject {
  getBounds(): MenuBox;
  readonly name: string;
  readonly text?: string;
  readonly active: boolean;
  readonly visible: boolean;
  readonly scrollFactorX: number;
  readonly scrollFactorY: number;
  readonly parentContainer: MenuObject | null;
}

interface PhaserCamera extends MenuBox {
  readonly scrollX: number;
  readonly scrollY: number;
  readonly originX: number;
  readonly originY: number;
  readonly zoom: number;
}

/** An item of `canvasMenu` whose box is that of a game object. It is disabled while the object is hidden. */
export interface SceneMenuItem extends Omit<MenuItem, keyof MenuBox | 'label'> {
  readonly object: MenuObject;
  /** What a screen reader says. Default: the object's `text`, or else its `name`. */
  readonly label?: string;
}

export interface SceneMenuOptions extends Omit<CanvasMenuOptions, 'items' | 'onFocus'> {
  readonly items: readonly SceneMenuItem[];
  /** Is called at the start and whenever another item has the focus, to highlight it. */
  onFocus?(index: number): void;
}

export interface SceneMenu extends Omit<CanvasMenu, 'setItems'> {
  setItems(items: readonly SceneMenuItem[], focused?: number): void;
}

const isShown = (object: MenuObject | null): boolean => !object || (object.visible && isShown(object.parentContainer));

const scrollFactor = (object: MenuObject | null, key: 'scrollFactorX' | 'scrollFactorY'): number =>
  object ? object[key] * scrollFactor(object.parentContainer, key) : 1;

/** Where the camera draws the object, in the canvas's pixels. */
function boxOf(object: MenuObject, camera: PhaserCamera): MenuBox {
  const { x, y, width, height } = object.getBounds();
  const { zoom } = camera;
  const [pivotX, pivotY] = [camera.width * camera.originX, camera.height * camera.originY];
  return {
    x: camera.x + pivotX + (x - camera.scrollX * scrollFactor(object, 'scrollFactorX') - pivotX) * zoom,
    y: camera.y + pivotY + (y - camera.scrollY * scrollFactor(object, 'scrollFactorY') - pivotY) * zoom,
    width: width * zoom,
    height: height * zoom,
  };
}

function checkItems(items: readonly SceneMenuItem[]): void {
  list(items, 'items');
  for (const [index, item] of items.entries()) {
    const name = `items[${index}]`;
    ofType('function')(item?.object?.getBounds, `${name}.object.getBounds`);
    if (item.label || item.object.name || item.object.text !== undefined) continue;
    refuse(`${name}.label`, item.label, 'a text for screen readers, which an object with no text or name needs');
  }
}

/**
 * A `canvasMenu` of game objects. It follows them and the main camera as they move, rests while its scene sleeps, and
 * closes when the scene shuts down.
 */
export function sceneMenu(
  scene: PhaserScene & { readonly cameras: { readonly main: PhaserCamera } },
  options: SceneMenuOptions,
): SceneMenu {
  checkScene(scene, 'sceneMenu');
  checkItems(options?.items);
  const { game, events } = scene.sys;
  const over = new AbortController();
  let { items, focused } = options;
  let menu: CanvasMenu | undefined;
  let highlighted: MenuObject | undefined;

  function measure(): MenuItem[] {
    return items.map(({ object, ...item }) => ({
      ...item,
      // An object that was destroyed is no longer active, and cannot be measured.
      ...(object.active ? boxOf(object, scene.cameras.main) : { x: 0, y: 0, width: 0, height: 0 }),
      label: item.label || object.text || object.name || ' ',
      disabled: item.disabled || !object.active || !isShown(object),
    }));
  }

  function highlight(): void {
    const index = menu?.focused ?? -1;
    if (index < 0 || items[index].object === highlighted) return;
    highlighted = items[index].object;
    focused = index;
    options.onFocus?.(index);
  }

  function refresh(wanted?: number): void {
    menu?.setItems(measure(), wanted);
    highlight();
  }

  function open(): void {
    menu ??= canvasMenu(gameSource(game), { ...options, items: measure(), focused, onFocus: highlight });
  }

  function rest(): void {
    menu?.close();
    menu = undefined;
  }

  function close(): void {
    over.abort();
    rest();
  }

  open();
  // The game's own event comes for a paused scene too, whose menu must still work.
  hook(game.events, 'poststep', () => refresh(menu && menu.focused >= 0 ? menu.focused : undefined), over.signal);
  hook(events, 'sleep', rest, over.signal);
  hook(events, 'wake', open, over.signal);
  hook(events, 'shutdown destroy', close, over.signal);

  return {
    get focused() {
      return menu?.focused ?? -1;
    },
    setItems(next, wanted) {
      checkItems(next);
      items = next;
      focused = wanted;
      refresh(wanted);
    },
    close,
  };
}
