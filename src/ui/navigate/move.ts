import {
  inOneRow,
  isVertical,
  type Places,
  placeToward,
  readingStep,
  scrollerOf,
  stepOf,
  type Toward,
} from './layout.js';
import { ancestry, isWithin } from './tree.js';
import { keepsSideways } from './widgets.js';

/** What is steered: plain HTML, or the items of a canvas. */
export interface Widgets {
  /** The elements that can have the focus, in order. */
  stops(scope: Element): HTMLElement[];
  rectOf(stop: Element): DOMRect;
  focus(stop: HTMLElement | undefined): void;
  /** A selector for the rows that up and down pass in one step. */
  readonly rows?: string;
}

/** In CSS pixels. */
const SCROLL_STEP = 60;

const isSelected = (stop: Element): boolean => stop.getAttribute('aria-selected') === 'true';

/** Scrolls past the last button, so that text after it can be read. Returns whether it scrolled. */
function scroll(scope: Element, from: Element, way: Toward): boolean {
  const scroller = scrollerOf(ancestry(from)[1]);
  if (!scroller || !isWithin(scroller, scope)) return false;
  const before = scroller.scrollTop;
  scroller.scrollBy({ top: stepOf(way) * SCROLL_STEP, behavior: 'instant' });
  return scroller.scrollTop !== before;
}

/** A slider uses left and right itself, so a button beside it may be unreachable. Up and down must then stop there. */
function isUnreachable(places: Places, from: Element, stop: Element): boolean {
  const reached = new Set([from]);
  for (const place of reached) {
    for (const way of keepsSideways(place) ? (['Up', 'Down'] as const) : (['Right', 'Left', 'Up', 'Down'] as const)) {
      const next = placeToward(places, place, way);
      if (next && (isVertical(way) || inOneRow(places, place, next))) reached.add(next);
      if (reached.has(stop)) return false;
    }
  }
  return true;
}

/** Moves the focus by the layout of `scope`. A `repeat` stops at the end of a list, and a new press wraps around. */
export function moveFocus(widgets: Widgets, scope: Element, from: HTMLElement, way: Toward, repeat: boolean): void {
  const { rectOf, focus, rows } = widgets;
  const stops = widgets.stops(scope);
  const rowOf = (stop: Element): Element => (rows && stop.closest(rows)) || stop;
  const stopsOf = (row: Element | undefined): HTMLElement[] => stops.filter((stop) => rowOf(stop) === row);
  const row = rowOf(from);
  const inOrder = (among: HTMLElement[], step: number): HTMLElement | undefined => among[among.indexOf(from) + step];

  if (!isVertical(way)) {
    if (row === from) focus(placeToward({ all: stops, rectOf }, from, way) as HTMLElement);
    else focus(inOrder(stopsOf(row), readingStep(row, way)));
    return;
  }

  const places = { all: [...new Set(stops.map(rowOf))], rectOf };
  const next = inOrder(stops, stepOf(way));
  let place = placeToward(places, row, way);
  const skipsNext = next && row === from && keepsSideways(from) && rowOf(next) !== place;
  if (skipsNext && isUnreachable(places, from, rowOf(next))) place = rowOf(next);
  if (!place && scroll(scope, from, way)) return;
  // Where all is in one row, up and down walk along it.
  if (!place && !placeToward(places, row, way === 'Up' ? 'Down' : 'Up')) focus(next);
  else if (!place && !repeat) place = placeToward(places, row, way, true);
  focus(stopsOf(place).find(isSelected) ?? stopsOf(place)[0]);
}

/** Chooses the tab before or after the selected one. */
export function turnTab(widgets: Widgets, scope: Element, step: number): void {
  const tabs = widgets.stops(scope).filter((stop) => stop.matches('[role=tab]'));
  const tab = tabs.at((tabs.findIndex(isSelected) + step) % tabs.length);
  widgets.focus(tab);
  tab?.click();
}
