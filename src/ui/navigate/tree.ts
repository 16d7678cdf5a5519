import { focusable, getTabIndex } from 'tabbable';

// These DOM helpers all look through shadow roots.

/** Roving tabindex: Tab visits only one of such a group, and the arrows must reach the rest. */
const ROVING = '[role=tab],[role=radio],[role=option],[role^=menuitem]';

/** The tab stops in `parent`, in document order. */
export const stopsIn = (parent: Element): HTMLElement[] =>
  focusable(parent, { getShadowRoot: true }).filter(
    (stop) => getTabIndex(stop) >= 0 || stop.matches(ROVING),
  ) as HTMLElement[];

/** The element itself, and then each one around it. */
export function ancestry(element: Element | null | undefined): Element[] {
  if (!element) return [];
  const parent = element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return [element, ...ancestry(parent)];
}

export const isWithin = (element: Element | null | undefined, parent: Element): boolean =>
  ancestry(element).includes(parent);

export function focusedIn(root: DocumentOrShadowRoot): HTMLElement | null {
  const element = root.activeElement as HTMLElement | null;
  return (element?.shadowRoot && focusedIn(element.shadowRoot)) ?? element;
}

export function isShown(element: Element): boolean {
  const { display, visibility } = getComputedStyle(element);
  if (display === 'contents') return isShown(ancestry(element)[1]);
  return display !== 'none' && visibility === 'visible' && element.getClientRects().length > 0;
}

/** What has the focus in `parent`. A browser leaves it on an element that is hidden until the next frame. */
export function focusedInside(parent: Element): HTMLElement | undefined {
  const element = focusedIn(parent.ownerDocument);
  return element && element !== parent && isWithin(element, parent) && isShown(element) ? element : undefined;
}

/** Takes the focus out of `parent`, also from an element that is hidden, which keys would go on pressing. */
export function blurInside(parent: Element): void {
  const element = focusedIn(parent.ownerDocument);
  if (element !== parent && isWithin(element, parent)) element?.blur();
}

/** The modal dialog on top, outside which nothing can have the focus. */
export const topModal = (document: Document): Element | undefined =>
  ancestry(focusedIn(document)).find((element) => element.matches('dialog:modal')) ??
  [...document.querySelectorAll('dialog:modal')].at(-1);

/** A browser cannot tell that a pad moved the focus, and would draw no ring after a click. */
export const focusVisibly = (element: HTMLElement | undefined): void =>
  element?.focus({ focusVisible: true } as FocusOptions);
