import type { ControlInfo } from '../../core/controls/catalog.js';
import { ancestry } from './tree.js';

export type Toward = NonNullable<ControlInfo['direction']>;

export const isVertical = (way: Toward): boolean => way === 'Up' || way === 'Down';
export const stepOf = (way: Toward): number => (way === 'Down' || way === 'Right' ? 1 : -1);

/** As `stepOf`, for left and right in an element whose text may run from the right. */
export const readingStep = (element: Element, way: Toward): number =>
  getComputedStyle(element).direction === 'rtl' ? -stepOf(way) : stepOf(way);

export const scrollerOf = (element: Element | undefined): Element | undefined =>
  ancestry(element).find(
    (parent) => parent.scrollHeight > parent.clientHeight && /auto|scroll/.test(getComputedStyle(parent).overflowY),
  );

type RectOf = (place: Element) => DOMRect;

/** An element's box, rotated so that the focus always moves from `near` to `far`. `low` and `high` are its sides. */
interface Box {
  readonly place: Element;
  readonly near: number;
  readonly far: number;
  readonly low: number;
  readonly high: number;
}

function boxOf(rectOf: RectOf, place: Element, way: Toward): Box {
  const { left, right, top, bottom } = rectOf(place);
  const [start, end, low, high] = isVertical(way) ? [top, bottom, left, right] : [left, right, top, bottom];
  return stepOf(way) > 0 ? { place, near: start, far: end, low, high } : { place, near: -end, far: -start, low, high };
}

/** Buttons may overlap a little, as when the one with the focus is drawn larger. */
function isBeyond(box: Box, from: Box): boolean {
  const slack = Math.min(box.far - box.near, from.far - from.near) / 3;
  return box.place !== from.place && box.near >= from.far - slack;
}

const inLine = (a: Box, b: Box): boolean => Math.min(a.high, b.high) - Math.max(a.low, b.low) > 1;

export const inOneRow = (rectOf: RectOf, a: Element, b: Element): boolean =>
  inLine(boxOf(rectOf, a, 'Right'), boxOf(rectOf, b, 'Right'));

/** Of two that differ by less than half a pixel, the earlier one. */
const least = (boxes: readonly Box[], cost: (box: Box) => number): Box =>
  boxes.reduce((best, box) => (cost(best) <= cost(box) + 0.5 ? best : box), boxes[0]);

/** The first row that the focus comes to, or going sideways the first column. */
function frontOf(boxes: readonly Box[]): Box[] {
  const first = least(boxes, ({ near }) => near);
  return boxes.filter((box) => !isBeyond(box, first));
}

/**
 * The nearest of `places` to `from` in that direction, among those that lie `beyond` an element if one is given. Left
 * and right prefer the same row. Up and down go to the very next row even if nothing there is aligned, since a form's
 * checkboxes are seldom in line with its buttons.
 */
export function nearest(rectOf: RectOf, places: readonly Element[], from: Element, way: Toward, beyond?: Element) {
  const [start, edge] = [from, beyond ?? from].map((place) => boxOf(rectOf, place, way));
  const ahead = places.map((place) => boxOf(rectOf, place, way)).filter((box) => !beyond || isBeyond(box, edge));
  function preferAligned(boxes: Box[]): Box[] {
    const aligned = boxes.filter((box) => inLine(box, start));
    return aligned.length ? frontOf(aligned) : boxes;
  }
  const choices = preferAligned(frontOf(isVertical(way) ? ahead : preferAligned(ahead)));
  return least(choices, ({ low, high }) => Math.abs(low + high - start.low - start.high))?.place as Element | undefined;
}
