import { focusable, getTabIndex } from 'tabbable';

/** Roving tabindex: Tab visits only one of such a group, and the arrows must reach the rest. */
const ROVING = '[role=tab],[role=radio],[role=option],[role^=menuitem]';

/** The tab stops in `parent`, in document order. */
export const stopsIn = (parent: Element): HTMLElement[] =>
  focusable(parent, { getShadowRoot: true }).filter(
    (stop) => getTabIndex(stop) >= 0 || stop.matches(ROVING),
  ) as HTMLElement[];
