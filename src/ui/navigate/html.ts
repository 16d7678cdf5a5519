import { focusable, getTabIndex } from 'tabbable';
import { isVertical, nearest, scrollerOf, stepOf, type Toward } from './layout.js';
import { isSelected, type Widgets } from './move.js';
import { ancestry, focusVisibly, isWithin } from './tree.js';

/** Roving tabindex: Tab visits only one of such a group, and the arrows must reach the rest. */
const ROVING = '[role=tab],[role=radio],[role=option],[role^=menuitem]';

/** In CSS pixels. */
const SCROLL_STEP = 60;

const stops = (scope: Element): HTMLElement[] =>
  focusable(scope, { getShadowRoot: true }).filter(
    (one) => getTabIndex(one) >= 0 || one.matches(ROVING),
  ) as HTMLElement[];

/** A checkbox is often hidden or tiny, and its label is what the player sees. */
const rectOf = (element: Element): DOMRect =>
  ((element.matches('[type=checkbox],[type=radio]') && element.closest('label')) || element).getBoundingClientRect();

/**
 * Items that are scrolled out of a list have boxes that overlap what follows the list. So up and down go through a
 * scrolling list to its end first, and from outside the list counts as one box.
 */
function toward(places: readonly Element[], from: Element, way: Toward, wrap?: boolean): Element | undefined {
  const find = (among: readonly Element[], beyond?: Element) => nearest(rectOf, among, from, way, beyond);
  if (!isVertical(way)) return find(places, from);
  const inList = (list: Element): Element[] => places.filter((place) => isWithin(place, list));
  /** The scrolling list around a place, or else the place. A scroller that holds every place is just the page. */
  function outerOf(place: Element): Element {
    const list = scrollerOf(ancestry(place)[1]);
    return list && !(isWithin(places[0], list) && isWithin(places.at(-1), list)) ? list : place;
  }
  const own = outerOf(from);
  const neighbour = own !== from && !wrap && find(inList(own), from);
  const found = neighbour || find([...new Set(places.map(outerOf))], wrap ? undefined : own);
  return found && !places.includes(found) ? find(inList(found)) : found;
}

function scroll(scope: Element, from: Element, way: Toward): boolean {
  const scroller = scrollerOf(ancestry(from)[1]);
  if (!scroller || !isWithin(scroller, scope)) return false;
  const before = scroller.scrollTop;
  scroller.scrollBy({ top: stepOf(way) * SCROLL_STEP, behavior: 'instant' });
  return scroller.scrollTop !== before;
}

function turnTab(scope: Element, step: number): void {
  const tabs = stops(scope).filter((stop) => stop.matches('[role=tab]'));
  const tab = tabs.at((tabs.findIndex(isSelected) + step) % tabs.length);
  focusVisibly(tab);
  tab?.click();
}

const rows = '[role=tablist]:not([aria-orientation=vertical])';

/** The widgets of plain HTML. */
export const HTML: Widgets = { stops, rectOf, toward, focus: focusVisibly, rows, scroll, turnTab };
