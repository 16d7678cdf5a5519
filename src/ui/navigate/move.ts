import { inOneRow, isVertical, placeToward, scrollerOf, stepOf, type Toward } from './layout.js';
import type { Widgets } from './navigation.js';
import { stopsIn } from './stops.js';
import { ancestry, focusVisibly, isWithin } from './tree.js';
import { adjust, keepsSideways } from './widgets.js';

/** Rows that up and down pass in one step. */
const TAB_LIST = '[role=tablist]:not([aria-orientation=vertical])';

/** In CSS pixels. */
const SCROLL_STEP = 60;

const isSelected = (stop: Element): boolean => stop.getAttribute('aria-selected') === 'true';

/** Scrolls past the last button, so that text after it can be read. Returns whether it scrolled. */
function scroll(scope: Element, from: Element, way: Toward): boolean {
  const scroller = scrollerOf(from);
  if (!scroller || !isWithin(scroller, scope)) return false;
  const before = scroller.scrollTop;
  scroller.scrollBy({ top: stepOf(way) * SCROLL_STEP, behavior: 'instant' });
  return scroller.scrollTop !== before;
}

/** A slider uses left and right itself, so a button beside it may be unreachable. Up and down must then stop there. */
function isUnreachable(stop: Element, from: Element, places: readonly Element[]): boolean {
  const reached = new Set([from]);
  for (const place of reached) {
    for (const way of keepsSideways(place) ? (['Up', 'Down'] as const) : (['Right', 'Left', 'Up', 'Down'] as const)) {
      const next = placeToward(places, place, way);
      if (next && (isVertical(way) || inOneRow(place, next))) reached.add(next);
      if (reached.has(stop)) return false;
    }
  }
  return true;
}

/** Moves the focus from `from` by the layout of `scope`. `rows` is a selector for what to treat as `TAB_LIST`. */
function moveFocus(scope: Element, from: HTMLElement, way: Toward, repeat: boolean, rows: string): void {
  const stops = stopsIn(scope);
  const rowOf = (stop: Element): Element => stop.closest(rows) ?? stop;
  const stopsOf = (row: Element | undefined): HTMLElement[] => stops.filter((stop) => rowOf(stop) === row);
  const row = rowOf(from);
  const inOrder = (among: HTMLElement[], step: number): HTMLElement | undefined => among[among.indexOf(from) + step];

  if (!isVertical(way)) {
    const step = getComputedStyle(row).direction === 'rtl' ? -stepOf(way) : stepOf(way);
    focusVisibly(row === from ? (placeToward(stops, from, way) as HTMLElement) : inOrder(stopsOf(row), step));
    return;
  }

  const places = [...new Set(stops.map(rowOf))];
  const next = inOrder(stops, stepOf(way));
  let place = placeToward(places, row, way);
  if (
    next &&
    row === from &&
    keepsSideways(from) &&
    rowOf(next) !== place &&
    isUnreachable(rowOf(next), from, places)
  ) {
    place = rowOf(next);
  }
  if (!place && scroll(scope, ancestry(from)[1], way)) return;
  const opposite = placeToward(places, row, way === 'Up' ? 'Down' : 'Up');
  // Where all is in one row, up and down walk along it.
  if (!place && !opposite) focusVisibly(next);
  else if (!place && !repeat) place = placeToward(places, row, way, true);
  focusVisibly(stopsOf(place).find(isSelected) ?? stopsOf(place)[0]);
}

/** Chooses the tab before or after the selected one. */
function turnTab(scope: Element, step: number): void {
  const tabs = stopsIn(scope).filter((stop) => stop.matches('[role=tab]'));
  const tab = tabs.at((tabs.findIndex(isSelected) + step) % tabs.length);
  focusVisibly(tab);
  tab?.click();
}

/** The widgets of plain HTML. `rows` is a selector for rows that up and down pass in one step. */
export const htmlWidgets = (rows = TAB_LIST): Widgets => ({
  stops: stopsIn,
  push: (scope, from, way, repeat) => adjust(from, way, repeat) || moveFocus(scope, from, way, repeat, rows),
  turnTab,
});
