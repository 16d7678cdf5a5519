import { ancestry, focusedIn, isShown, isWithin, topModal } from './tree.js';

// A page has one focus, so only one of its navigations is active at a time.

export interface Layer {
  readonly root: Element;
  /** Called when it may have become active or inactive. */
  syncFocus(): void;
}

const STACKS = new WeakMap<Document, Layer[]>();

/** Pushes a navigation onto its page's stack, and returns what removes it. */
export function stack(layer: Layer): () => void {
  const page = layer.root.ownerDocument;
  STACKS.set(page, [layer, ...(STACKS.get(page) ?? [])]);
  return () => void STACKS.set(page, STACKS.get(page)?.filter((other) => other !== layer) ?? []);
}

/** Moves the focus to the active navigation at once, so that no press is lost when one menu opens another. */
export function syncAllFocus(page: Document): void {
  for (const layer of STACKS.get(page) ?? []) layer.syncFocus();
}

const isUsable = (root: Element): boolean => isShown(root) && !ancestry(root).some((one) => one.matches('[inert]'));

/**
 * The element in which this navigation moves the focus, or `undefined` if it is not the active one. The active one is
 * the latest whose root is visible. It also takes over a modal dialog that has no navigation of its own.
 */
export function scopeOf(layer: Layer): Element | undefined {
  const page = layer.root.ownerDocument;
  const shown = STACKS.get(page)?.filter(({ root }) => isUsable(root)) ?? [];
  if (!shown.includes(layer)) return undefined;
  const modal = topModal(page);
  const inModal = modal && shown.find(({ root }) => isWithin(root, modal));
  // A confirmation over a modal dialog belongs to that dialog's navigation, even if a later one is on the page beneath.
  const underModal = modal && shown.find(({ root }) => root.closest('dialog:modal'));
  if ((inModal ?? underModal ?? shown[0]) !== layer) return undefined;
  const outer = modal && !inModal ? modal : layer.root;
  const isDialog = (one: Element): boolean => one.matches('dialog[open],[aria-modal=true]') && isWithin(one, outer);
  return (
    ancestry(focusedIn(page)).find(isDialog) ??
    [...outer.querySelectorAll('[aria-modal=true]')].filter(isShown).at(-1) ??
    outer
  );
}
