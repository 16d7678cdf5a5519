import type { Device } from '../../core/source/control.js';
import type { Finger } from '../../core/source/sink.js';
import type { Page } from '../page.js';

// Nothing here is cached, because no event fires when a transform or the layout changes.

/** The top layer escapes the transforms of its ancestors. `:is` forgives the names that a browser does not know. */
const TOP_LAYER = ':is(:fullscreen,:-webkit-full-screen,:modal,:popover-open)';

type Replaced = HTMLElement & Partial<HTMLImageElement & HTMLVideoElement>;

type Transform = Pick<DOMMatrix, 'a' | 'b' | 'c' | 'd' | 'is2D'> & { readonly zoom: number };

const UPRIGHT = { a: 1, b: 0, c: 0, d: 1, is2D: true };

/** A computed `rotate` is an angle, after the name or the three numbers of its axis. */
function rotationOf(rotate: string): string {
  const parts = rotate.split(' ');
  return parts.length > 2 ? `rotate3d(${parts})` : `rotate${parts.slice(0, -1)}(${parts.at(-1)})`;
}

const styleOf = (element: Element): CSSStyleDeclaration =>
  (element.ownerDocument.defaultView as Window).getComputedStyle(element);

const isSet = (value: string | undefined): unknown => value && value !== 'none';

/** The rotation, scale and mirroring of the element and its ancestors together, without the translation. */
export function transformOf({ element }: Pick<Page, 'element'>): Transform {
  const passed: Element[] = [];
  let steps = '';
  let zoom = 1;
  for (let node: Element | undefined = element; node; ) {
    const style = styleOf(node);
    const { transform, rotate, scale } = style;
    zoom *= +style.zoom || 1;
    let own = isSet(transform) ? transform : '';
    if (isSet(scale)) own = `scale(${scale.split(' ', 2)})${own}`;
    if (isSet(rotate)) own = rotationOf(rotate) + own;
    if (own && !passed.some((inner) => inner.matches(TOP_LAYER))) steps = own + steps;
    passed.push(node);
    node = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
  }
  const { a, b, c, d, is2D } = steps ? new DOMMatrix(steps) : UPRIGHT;
  return { a, b, c, d, is2D, zoom };
}

/** One half of a computed `object-position`, such as `50%` or `calc(100% - 8px)`, given the room that is free. */
function offsetOf(position: string, free: number): number {
  let sum = 0;
  for (const [, minus, amount, unit] of position.matchAll(/(- )?(-?[\d.]+)(%|px)/g)) {
    sum += (minus ? -amount : +amount) * (unit === '%' ? free / 100 : 1);
  }
  return sum;
}

/** A hidden or zero-sized element would give NaN or Infinity. */
const fractionOf = (part: number, whole: number): number => (Number.isFinite(part / whole) ? part / whole : 0);

/**
 * Where the event is, in fractions of the element's picture: what is inside its
 * border and padding, as `object-fit` places it. A fullscreen canvas has bars beside its picture.
 */
export function locate(element: Replaced, event: MouseEvent): [x: number, y: number, aspect: number] {
  const style = styleOf(element);
  const pixels = (name: string): number => Number.parseFloat(style.getPropertyValue(name)) || 0;
  const inset = (side: string): number => pixels(`border-${side}-width`) + pixels(`padding-${side}`);
  const box = element.getBoundingClientRect();
  const outerWidth = element.offsetWidth || box.width;
  const outerHeight = element.offsetHeight || box.height;

  const { a, b, c, d, is2D, zoom } = transformOf({ element });
  // Safari, and Chromium before 128, divide the box by the CSS zoom.
  const shrunk = 'currentCSSZoom' in element ? 1 : zoom;
  // The middle of the bounding box is the element's own. Going by the box's size also undoes `zoom` and rounding.
  const across =
    ((event.clientX / shrunk - box.left) / (box.width || 1) - 0.5) *
    (Math.abs(a) * outerWidth + Math.abs(c) * outerHeight);
  const down =
    ((event.clientY / shrunk - box.top) / (box.height || 1) - 0.5) *
    (Math.abs(b) * outerWidth + Math.abs(d) * outerHeight);
  let x = (d * across - c * down) / (a * d - b * c) + outerWidth / 2 - inset('left');
  let y = (a * down - b * across) / (a * d - b * c) + outerHeight / 2 - inset('top');
  // Only the browser can undo a perspective, and it does so only for the event's own target.
  if (!is2D && event.target === element) {
    x = event.offsetX - pixels('padding-left');
    y = event.offsetY - pixels('padding-top');
  }

  let width = outerWidth - inset('left') - inset('right');
  let height = outerHeight - inset('top') - inset('bottom');
  const ownWidth = element.naturalWidth ?? element.videoWidth ?? element.width ?? 0;
  const ownHeight = element.naturalHeight ?? element.videoHeight ?? element.height ?? 0;
  const fit = style.objectFit;
  if (fit && fit !== 'fill' && ownWidth > 0 && ownHeight > 0) {
    const pick = fit === 'cover' ? Math.max : Math.min;
    const scale = fit === 'none' ? 1 : pick(width / ownWidth, height / ownHeight, ...(fit === 'scale-down' ? [1] : []));
    const [left = '', top = ''] = style.objectPosition.match(/calc\(.*?\)|\S+/g) ?? [];
    x -= offsetOf(left, width - ownWidth * scale);
    y -= offsetOf(top, height - ownHeight * scale);
    width = ownWidth * scale;
    height = ownHeight * scale;
  }
  return [fractionOf(x, width), fractionOf(y, height), width / height];
}

/** Moves the pointer of a device or a finger to the event. */
export function point(page: Page, device: Device | Finger, event: MouseEvent, time: number): void {
  const [x, y, aspect] = locate(page.element, event);
  page.sink.point(device, x, y, time, aspect);
}
