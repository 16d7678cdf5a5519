import { ancestry, focusedIn, isShown, isWithin, topModal } from './tree.js';

// A page has one focus, so of all its navigations one has the turn.

export interface Layer {
  readonly root: Element;
  /** The turn may have come or gone. */
  look(): void;
}

const STACKS = new WeakMap<Document, Layer[]>();

/** Lays a navigation over the others of its page, and returns what takes it off. */
export function stack(layer: Layer): () => void {
  const page = layer.root.ownerDocument;
  STACKS.set(page, [layer, ...(STACKS.get(page) ?? [])]);
  return () => void STACKS.set(page, STACKS.get(page)?.filter((other) => other !== layer) ?? []);
}

/** Has the focus follow the turn at once, so that no press falls between two navigations. */
export function passTurn(page: Document): void {
  for (const layer of STACKS.get(page) ?? []) layer.look();
}

const isUsable = (root: Element): boolean => isShown(root) && !ancestry(root).some((one) => one.matches('[inert]'));

/**
 * The element in which this navigation moves the focus now, or `undefined` while it waits. The turn is with the latest
 * whose root is shown. A modal dialog that has no navigation of its own is steered by that one, wherever it lies.
 */
export function scopeOf(layer: Layer): Element | undefined {
  const page = layer.root.ownerDocument;
  const shown = STACKS.get(page)?.filter(({ root }) => isUsable(root)) ?? [];
  if (!shown.includes(layer)) return undefined;
  const modal = topModal(page);
  const inModal = modal && shown.find(({ root }) => isWithin(root, modal));
  // A question over a dialog belongs to that dialog, whatever has started on the page beneath.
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
