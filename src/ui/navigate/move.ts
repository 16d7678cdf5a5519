import { inOneRow, isVertical, readingStep, stepOf, type Toward } from './layout.js';
import { keepsSideways } from './widgets.js';

/** What is steered: plain HTML, or the items of a canvas. */
export interface Widgets {
  /** The elements that can have the focus, in order. */
  stops(scope: Element): HTMLElement[];
  rectOf(place: Element): DOMRect;
  /** The next of `places` in that direction, or with `wrap` the one at the opposite edge. */
  toward(places: readonly Element[], from: Element, way: Toward, wrap?: boolean): Element | undefined;
  focus(stop: HTMLElement | undefined): void;
  /** A selector for the rows that up and down pass in one step. */
  readonly rows?: string;
  /** Scrolls past the last button, so that text after it can be read. Returns whether it scrolled. */
  scroll?(scope: Element, from: Element, way: Toward): boolean;
  /** Chooses the tab before or after the selected one. */
  turnTab?(scope: Element, step: number): void;
}

export const isSelected = (stop: Element): boolean => stop.getAttribute('aria-selected') === 'true';

/** A slider uses left and right itself, so a button beside it may be unreachable. Up and down must then stop there. */
function isUnreachable({ toward, rectOf }: Widgets, places: readonly Element[], from: Element, stop: Element): boolean {
  const reached = new Set([from]);
  for (const place of reached) {
    for (const way of keepsSideways(place) ? (['Up', 'Down'] as const) : (['Right', 'Left', 'Up', 'Down'] as const)) {
      const next = toward(places, place, way);
      if (next && (isVertical(way) || inOneRow(rectOf, place, next))) reached.add(next);
      if (reached.has(stop)) return false;
    }
  }
  return true;
}

/** Where a direction takes the focus. A `repeat` stops at the end of a list, and a new press wraps around. */
export function nextStop(widgets: Widgets, scope: Element, from: HTMLElement, way: Toward, repeat: boolean) {
  const { toward, rows } = widgets;
  const stops = widgets.stops(scope);
  const rowOf = (stop: Element): Element => (rows && stop.closest(rows)) || stop;
  const stopsOf = (row: Element | undefined): HTMLElement[] => stops.filter((stop) => rowOf(stop) === row);
  const inOrder = (among: HTMLElement[], step: number): HTMLElement | undefined => among[among.indexOf(from) + step];
  const row = rowOf(from);
  if (!isVertical(way)) {
    return row === from ? (toward(stops, from, way) as HTMLElement) : inOrder(stopsOf(row), readingStep(row, way));
  }

  const places = [...new Set(stops.map(rowOf))];
  const next = inOrder(stops, stepOf(way));
  let place = toward(places, row, way);
  const skipsNext = next && row === from && keepsSideways(from) && rowOf(next) !== place;
  if (skipsNext && isUnreachable(widgets, places, from, rowOf(next))) place = rowOf(next);
  if (!place && widgets.scroll?.(scope, from, way)) return undefined;
  // Where all is in one row, up and down walk along it.
  if (!place && !toward(places, row, way === 'Up' ? 'Down' : 'Up')) return next;
  if (!repeat) place ??= toward(places, row, way, true);
  return stopsOf(place).find(isSelected) ?? stopsOf(place)[0];
}
