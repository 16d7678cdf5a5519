import { focusable, getTabIndex } from 'tabbable';
import type { Widgets } from './move.js';
import { focusVisibly } from './tree.js';

/** Roving tabindex: Tab visits only one of such a group, and the arrows must reach the rest. */
const ROVING = '[role=tab],[role=radio],[role=option],[role^=menuitem]';

/** The widgets of plain HTML. */
export const HTML: Widgets = {
  stops: (scope) =>
    focusable(scope, { getShadowRoot: true }).filter(
      (stop) => getTabIndex(stop) >= 0 || stop.matches(ROVING),
    ) as HTMLElement[],
  // A checkbox is often hidden or tiny, and its label is what the player sees.
  rectOf: (stop) =>
    ((stop.matches('[type=checkbox],[type=radio]') && stop.closest('label')) || stop).getBoundingClientRect(),
  focus: focusVisibly,
  rows: '[role=tablist]:not([aria-orientation=vertical])',
};
