import type { ControlInfo } from '../../core/controls/catalog.js';
import { ancestry, isWithin } from './tree.js';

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

/** The elements among which the focus moves, and where each of them is. */
export interface Places {
  readonly all: readonly Element[];
  rectOf(place: Element): DOMRect;
}

/** An element's box, rotated so that the focus always moves from `near` to `far`. `low` and `high` are its sides. */
interface Box {
  readonly place: Element;
  readonly near: number;
  readonly far: number;
  readonly low: number;
  readonly high: number;
}

function boxOf({ rectOf }: Places, place: Element, way: Toward): Box {
  const { left, right, top, bottom } = rectOf(place);
  const [start, end, low, high] = isVertical(way) ? [top, bottom, left, right] : [left, right, top, bottom];
  return stepOf(way) > 0 ? { place, near: start, far: end, low, high } : { place, near: -end, far: -start, low, high };
}

/** Buttons may overlap a little, as when the one with the focus is drawn larger. */
function isBeyond(box: Box, from: Box): boolean {
  const slack = Math.min(box.far - box.near, from.far - from.near) / 3;
  return box !== from && box.near >= from.far - slack;
}

const inLine = (a: Box, b: Box): boolean => Math.min(a.high, b.high) - Math.max(a.low, b.low) > 1;

export const inOneRow = (places: Places, a: Element, b: Element): boolean =>
  inLine(boxOf(places, a, 'Right'), boxOf(places, b, 'Right'));

/** Of two that differ by less than half a pixel, the earlier one. */
const least = (boxes: readonly Box[], cost: (box: Box) => number): Box =>
  boxes.reduce((best, box) => (cost(best) <= cost(box) + 0.5 ? best : box), boxes[0]);

/** The first row that the focus comes to, or going sideways the first column. */
function frontOf(boxes: readonly Box[]): Box[] {
  const first = least(boxes, ({ near }) => near);
  return boxes.filter((box) => !isBeyond(box, first));
}

/**
 * Left and right prefer the same row. Up and down go to the very next row even if nothing there is aligned, since a
 * form's checkboxes are seldom in line with its buttons.
 */
function nearest(boxes: readonly Box[], from: Box, way: Toward): Element | undefined {
  const aligned = (among: readonly Box[]): readonly Box[] =>
    among.some((box) => inLine(box, from)) ? frontOf(among.filter((box) => inLine(box, from))) : among;
  const choices = aligned(frontOf(isVertical(way) ? boxes : aligned(boxes)));
  return least(choices, ({ low, high }) => Math.abs(low + high - from.low - from.high))?.place;
}

/**
 * The place to which the focus moves, or with `wrap` the one at the opposite edge. Items that are scrolled out of a
 * list have boxes that overlap what follows the list. So up and down go through a scrolling list to its end first, and
 * from outside the list counts as one box.
 */
export function placeToward(places: Places, from: Element, way: Toward, wrap?: boolean): Element | undefined {
  const start = boxOf(places, from, way);
  const others = places.all.filter((place) => wrap || place !== from);
  /** The nearest of these that lies beyond `edge`, or with no edge the nearest of all. */
  function find(among: readonly Element[], edge?: Box): Element | undefined {
    const ahead = among.map((place) => boxOf(places, place, way)).filter((box) => !edge || isBeyond(box, edge));
    return nearest(ahead, start, way);
  }
  if (!isVertical(way)) return find(others, start);

  const inList = (list: Element): Element[] => others.filter((place) => isWithin(place, list));
  /** The scrolling list around a place, or else the place. A scroller that holds every place is just the page. */
  function outerOf(place: Element): Element {
    const list = scrollerOf(ancestry(place)[1]);
    return list && !(isWithin(places.all[0], list) && isWithin(places.all.at(-1), list)) ? list : place;
  }
  const own = outerOf(from);
  const neighbour = own !== from && !wrap && find(inList(own), start);
  const found = neighbour || find([...new Set(others.map(outerOf))], wrap ? undefined : boxOf(places, own, way));
  return found && !others.includes(found) ? find(inList(found)) : found;
}
