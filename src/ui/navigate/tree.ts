// These DOM helpers all look through shadow roots.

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
  // What lies inside a canvas has no box of its own.
  const canvas = element.parentElement?.closest('canvas');
  if (canvas) return isShown(canvas);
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

/** Safari before 15.6 cannot tell a modal dialog from another. */
export const modalSelector = (): string => (CSS.supports('selector(:modal)') ? 'dialog:modal' : 'dialog[open]');

/** The modal dialog on top, outside which nothing can have the focus. */
export const topModal = (document: Document): Element | undefined =>
  ancestry(focusedIn(document)).find((element) => element.matches(modalSelector())) ??
  [...document.querySelectorAll(modalSelector())].at(-1);

/** A browser cannot tell that a pad moved the focus, and would draw no ring after a click. */
export const focusVisibly = (element: HTMLElement | undefined): void =>
  element?.focus({ focusVisible: true } as FocusOptions);
