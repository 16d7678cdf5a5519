import { flag, list, ofType, type Rule, range, text } from '../../core/check/rules.js';
import { locate } from '../../dom/pointer/picture.js';
import { listenTo, make, setChildren, windowOf } from '../markup.js';
import { focusedInside } from './tree.js';

/** A button or a slider that the game draws. Its box is in the canvas's own pixels. It may have fields of your own too. */
export interface MenuItem {
  /** What a screen reader says. */
  readonly label: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly disabled?: boolean;
  onSelect?(): void;
  /** With a `value` it is a slider, from `min` (default 0) to `max` (default 1) by `step` (default a tenth of that). */
  readonly value?: number;
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  onChange?(value: number): void;
}

export const isSlider = (item: MenuItem | undefined): boolean => item?.value !== undefined;

export const checkItems: Rule = (items, name) => {
  const [number, size, callback] = [range(-1e9, 1e9), range(0, 1e9), ofType('function')];
  const required = { label: text, x: number, y: number, width: size, height: size };
  const optional = {
    disabled: flag,
    onSelect: callback,
    onChange: callback,
    value: number,
    min: number,
    max: number,
    step: size,
  };
  list(items, name);
  for (const [index, item] of (items as Record<string, unknown>[]).entries()) {
    ofType('object')(item, `${name}[${index}]`);
    for (const [key, rule] of Object.entries({ ...required, ...optional })) {
      if (key in required || item[key] !== undefined) rule(item[key], `${name}[${index}].${key}`);
    }
  }
};

/** Real buttons and sliders, which lie unseen over the items. They have the focus, and a screen reader finds them. */
interface StandIns {
  readonly root: HTMLElement;
  /** One for each item. */
  readonly elements: HTMLElement[];
  show(items: readonly MenuItem[]): void;
}

/** In CSS pixels: the side of the root, which is measured to learn where the page has put it. */
const SIDE = 100;
const UNSEEN = 'all: initial; opacity: 0; pointer-events: none; visibility: inherit; box-sizing: border-box;';

export function createStandIns(canvas: HTMLCanvasElement, label: string | undefined, signal: AbortSignal): StandIns {
  const root = make('tickwise-items', { role: 'group', ...(label && { 'aria-label': label }) });
  const elements: HTMLElement[] = [];
  const window = windowOf(canvas);
  let items: readonly MenuItem[] = [];
  /** What each element was last given. A slider keeps the player's value until the game gives another. */
  let given: { readonly box: string; readonly value?: number }[] = [];

  /** Lays the root's pixels over the canvas's, however that is scaled, turned or letterboxed. */
  function follow(): void {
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
    const { left, top, width, height } = root.getBoundingClientRect();
    const [origin, right, below] = [
      [left, top],
      [left + width, top],
      [left, top + height],
    ].map(([clientX, clientY]) => {
      const [x, y] = locate(canvas, { clientX, clientY } as MouseEvent);
      return [x * canvas.width, y * canvas.height];
    });
    const perPixel = [right, below].flatMap((corner) => corner.map((part, axis) => (part - origin[axis]) / SIDE));
    const inverse = new DOMMatrix([...perPixel, ...origin]).inverse();
    if (Number.isFinite(inverse.a)) root.style.transform = `${inverse}`;
  }

  const sizes = new window.ResizeObserver(follow);
  sizes.observe(canvas);
  signal.addEventListener('abort', () => sizes.disconnect());
  listenTo(window, 'resize scroll fullscreenchange', follow, signal);
  listenTo(root, 'click input', (event) => {
    const item = items[elements.indexOf(event.target as HTMLElement)];
    // The click is the menu's, though its stand-in may lie inside the game's element.
    event.stopPropagation();
    if (!item || item.disabled) return;
    if (event.type === 'input') item.onChange?.((event.target as HTMLInputElement).valueAsNumber);
    else item.onSelect?.();
    // The callback may have changed an item in place, as a switch does its label.
    if (!signal.aborted) show(items);
  });

  function show(next: readonly MenuItem[]): void {
    const before = given;
    items = next;
    given = items.map(({ label, x, y, width, height, disabled, value, min, max, step }) => ({
      box: JSON.stringify([label, x, y, width, height, disabled, value === undefined, min, max, step]),
      value,
    }));
    elements.length = items.length;
    let changed = !root.parentNode || before.length !== given.length;
    for (const [index, item] of items.entries()) {
      const { label, x, y, width, height, disabled = false, value, min = 0, max = 1, step = (max - min) / 10 } = item;
      const tag = isSlider(item) ? 'input' : 'button';
      if (elements[index]?.localName !== tag)
        elements[index] = make(tag, { type: isSlider(item) ? 'range' : 'button' });
      const element = elements[index];
      const isNew = given[index].box !== before[index]?.box;
      if (isNew) {
        changed = true;
        element.style.cssText = `${UNSEEN} position: absolute; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; overflow: hidden`;
        Object.assign(element, { disabled }, isSlider(item) ? { min, max, step } : { textContent: label });
        if (isSlider(item)) element.setAttribute('aria-label', label);
      }
      if (isSlider(item) && (isNew || value !== before[index].value)) Object.assign(element, { value });
    }
    setChildren(root, elements);
    // A game may set the same items on every frame, and measuring the page is slow.
    if (changed) follow();
  }
  return { root, elements, show };
}
