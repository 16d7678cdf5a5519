import { locate } from '../../dom/pointer/picture.js';
import { listenTo, onResize } from '../events.js';
import { make, setChildren, windowOf } from '../markup.js';
import { isSlider, type MenuItem } from './items.js';
import { focusedInside } from './tree.js';

// Real buttons and sliders lie unseen over the items of a canvas. They have the focus, and a screen reader finds them.

/** In CSS pixels: the side of the root, which is measured to learn where the page has put it. */
const SIDE = 100;
const UNSEEN = 'all: initial; opacity: 0; pointer-events: none; visibility: inherit; box-sizing: border-box;';

/** A point of the page, in the canvas's own pixels. */
export function pixelOf(canvas: HTMLCanvasElement, point: Pick<MouseEvent, 'clientX' | 'clientY'>): number[] {
  const [x, y] = locate(canvas, point as MouseEvent);
  return [x * canvas.width, y * canvas.height];
}

/** Lays the root's pixels over the canvas's, however that is scaled, turned or letterboxed. */
function overlay(root: HTMLElement, canvas: HTMLCanvasElement): void {
  // Nothing outside a fullscreen canvas can have the focus, but its own children can.
  const parent = (canvas.getRootNode() as ShadowRoot).fullscreenElement === canvas ? canvas : canvas.parentNode;
  if (root.parentNode !== parent) {
    const focused = focusedInside(root);
    if (parent === canvas) canvas.append(root);
    else canvas.after(root);
    focused?.focus({ preventScroll: true });
  }
  const display = canvas.getClientRects().length ? 'block' : 'none';
  root.style.cssText = `${UNSEEN} display: ${display}; position: fixed; left: 0; top: 0; width: ${SIDE}px; height: ${SIDE}px; transform-origin: 0 0`;
  const { left, top, right, bottom } = root.getBoundingClientRect();
  const origin = pixelOf(canvas, { clientX: left, clientY: top });
  const perPixelTo = (clientX: number, clientY: number): number[] =>
    pixelOf(canvas, { clientX, clientY }).map((part, axis) => (part - origin[axis]) / SIDE);
  const inverse = new DOMMatrix([...perPixelTo(right, top), ...perPixelTo(left, bottom), ...origin]).inverse();
  if (Number.isFinite(inverse.a)) root.style.transform = `${inverse}`;
}

/** The stand-in for an item, which is `old` if that will do. A slider keeps the player's value until its item changes. */
function standInFor(item: MenuItem, index: number, old: HTMLElement | undefined): HTMLElement {
  const { label, x, y, width, height, disabled = false, value, min = 0, max = 1, step = (max - min) / 10 } = item;
  const [tag, type] = isSlider(item) ? ['input', 'range'] : ['button', 'button'];
  const element = old?.localName === tag ? old : make(tag, { type, 'data-index': `${index}` });
  element.style.cssText = `${UNSEEN} position: absolute; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; overflow: hidden`;
  if (isSlider(item)) element.setAttribute('aria-label', label);
  return Object.assign(element, { disabled }, isSlider(item) ? { min, max, step, value } : { textContent: label });
}

/** Keeps `root` over the canvas until `signal` aborts. Returns what gives it one child for each item. */
export function keepStandIns(
  root: HTMLElement,
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): (items: readonly MenuItem[]) => void {
  const follow = (): void => overlay(root, canvas);
  let shown: string[] | undefined;
  onResize(canvas, follow, signal);
  listenTo(windowOf(canvas), 'resize scroll fullscreenchange', follow, signal);

  return (items) => {
    const facts = items.map(({ label, x, y, width, height, disabled, value, min, max, step }) =>
      JSON.stringify([label, x, y, width, height, disabled, value, min, max, step]),
    );
    // A game may set the same items on every frame, and measuring the page is slow.
    if (facts.join() === shown?.join() && root.parentNode) return;
    const old = [...root.children] as HTMLElement[];
    const elements = items.map((item, at) => (facts[at] === shown?.[at] ? old[at] : standInFor(item, at, old[at])));
    shown = facts;
    setChildren(root, elements);
    follow();
  };
}
