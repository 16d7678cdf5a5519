import type { ControlInfo } from '../../core/controls/catalog.js';
import { ancestry, isWithin } from './tree.js';

export type Toward = NonNullable<ControlInfo['direction']>;

export const isVertical = (way: Toward): boolean => way === 'Up' || way === 'Down';
export const stepOf = (way: Toward): number => (way === 'Down' || way === 'Right' ? 1 : -1);

/** An element's box, rotated so that the focus always moves from `near` to `far`. `low` and `high` are its sides. */
interface Box {
  readonly near: number;
  readonly far: number;
  readonly low: number;
  readonly high: number;
}

function turn({ left, right, top, bottom }: DOMRect, way: Toward): Box {
  const [start, end, low, high] = isVertical(way) ? [top, bottom, left, right] : [left, right, top, bottom];
  return stepOf(way) > 0 ? { near: start, far: end, low, high } : { near: -end, far: -start, low, high };
}

/** A checkbox is often hidden or tiny, and its label is what the player sees. */
const rectOf = (element: Element): DOMRect =>
  ((element.matches('[type=checkbox],[type=radio]') && element.closest('label')) || element).getBoundingClientRect();

const boxOf = (element: Element, way: Toward): Box => turn(rectOf(element), way);

/** Buttons may overlap a little, as when the one with the focus is drawn larger. */
function isBeyond(box: Box, from: Box): boolean {
  const slack = Math.min(box.far - box.near, from.far - from.near) / 3;
  return box.near >= from.far - slack;
}

const inLine = (a: Box, b: Box): boolean => Math.min(a.high, b.high) - Math.max(a.low, b.low) > 1;

export const inOneRow = (a: Element, b: Element): boolean => inLine(boxOf(a, 'Right'), boxOf(b, 'Right'));

function least<Item>(items: readonly Item[], cost: (item: Item) => number): Item | undefined {
  return items.reduce<Item | undefined>(
    (best, item) => (best && cost(best) <= cost(item) + 0.5 ? best : item),
    undefined,
  );
}

/**
 * The nearest of `places` in that direction. Left and right prefer the same row. Up and down go to the very next row
 * even if nothing there is aligned, since a form's checkboxes are seldom in line with its buttons.
 */
function nearestOf<Place>(
  places: readonly Place[],
  from: Box,
  way: Toward,
  rect: (place: Place) => DOMRect,
  wrap?: boolean,
): Place | undefined {
  const ahead = places
    .map((place) => ({ place, ...turn(rect(place), way) }))
    .filter((box) => wrap || isBeyond(box, from));
  const aligned = ahead.filter((box) => inLine(box, from));
  const pool = !isVertical(way) && aligned.length ? aligned : ahead;
  const first = least(pool, ({ near }) => near);
  const front = pool.filter((box) => box === first || !isBeyond(box, first as Box));
  const frontAligned = front.filter((box) => inLine(box, from));
  const column = least(frontAligned, ({ near }) => near);
  const choices = column ? frontAligned.filter((box) => box === column || !isBeyond(box, column)) : front;
  return least(choices, ({ low, high }) => Math.abs(low + high - from.low - from.high))?.place;
}

const nearest = (places: readonly Element[], from: Box, way: Toward, wrap?: boolean): Element | undefined =>
  nearestOf(places, from, way, rectOf, wrap);

/** The place to which the focus moves among boxes that do not scroll, or with `wrap` the one at the opposite edge. */
export function nextToward<Place>(
  places: readonly Place[],
  from: Place,
  way: Toward,
  rect: (place: Place) => DOMRect,
  wrap?: boolean,
): Place | undefined {
  return nearestOf(wrap ? places : places.filter((place) => place !== from), turn(rect(from), way), way, rect, wrap);
}

export const scrollerOf = (element: Element | undefined): Element | undefined =>
  ancestry(element).find(
    (parent) => parent.scrollHeight > parent.clientHeight && /auto|scroll/.test(getComputedStyle(parent).overflowY),
  );

/**
 * The element to which the focus moves, or with `wrap` the one at the opposite edge. Items that are scrolled out of a
 * list have boxes that overlap what follows the list. So up and down go through a scrolling list to its end first, and
 * from outside the list counts as one box.
 */
export function placeToward(
  places: readonly Element[],
  from: Element,
  way: Toward,
  wrap?: boolean,
): Element | undefined {
  const box = boxOf(from, way);
  const others = wrap ? places : places.filter((place) => place !== from);
  if (!isVertical(way)) return nearest(others, box, way);

  const inList = (list: Element): Element[] => others.filter((place) => isWithin(place, list));
  /** The scrolling list around an element. A scroller that holds every element is just the page. */
  function listOf(place: Element): Element | undefined {
    const list = scrollerOf(ancestry(place)[1]);
    return list && !(isWithin(places[0], list) && isWithin(places.at(-1), list)) ? list : undefined;
  }
  const ownList = listOf(from);
  const neighbour = ownList && !wrap && nearest(inList(ownList), box, way);
  if (neighbour) return neighbour;
  const edge = ownList ? { ...boxOf(ownList, way), low: box.low, high: box.high } : box;
  const found = nearest([...new Set(others.map((place) => listOf(place) ?? place))], edge, way, wrap);
  return found && !others.includes(found) ? nearest(inList(found), box, way, true) : found;
}
