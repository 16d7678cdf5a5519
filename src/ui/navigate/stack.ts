import { listenTo, onResize, until } from '../events.js';
import { windowOf } from '../markup.js';
import { enter, type Layer, pageOf } from '../page.js';
import { ancestry, blurInside, focusedIn, isShown, isWithin, modalSelector, topModal } from './tree.js';

// A page has one focus, so only one of its navigations is active at a time.

/** Moves the focus to the active navigation at once, so that no press is lost when one menu opens another. */
export function syncAllFocus(root: Element): void {
  for (const layer of [...pageOf(root).layers].reverse()) layer.syncFocus();
}

/** Has the navigation take its turn whenever the page shows its root, until `signal` aborts. */
export function takeTurns(layer: Layer, signal: AbortSignal): void {
  const { root } = layer;
  const window = windowOf(root);
  const sync = (): void => layer.syncFocus();
  const mutations = new window.MutationObserver(sync);
  // An observer does not look into shadow roots, so each one around the root is observed by itself.
  const trees = [root.ownerDocument, ...ancestry(root).map((element) => element.getRootNode())];
  for (const tree of trees) mutations.observe(tree, { subtree: true, childList: true, attributes: true });
  // CSS alone can show it too: by a media query, by `:checked` or `:target`, or at the end of a transition.
  onResize(root, sync, signal);
  listenTo(window, 'transitionend animationend', sync, signal);
  enter(pageOf(root).layers, layer, signal);
  until(signal, () => {
    mutations.disconnect();
    // A button that kept the focus would take Space and Enter from the game.
    blurInside(root);
    syncAllFocus(root);
  });
  sync();
}

export const isUsable = (root: Element): boolean =>
  isShown(root) && !ancestry(root).some((one) => one.matches('[inert]'));

/**
 * The element in which this navigation moves the focus, or `undefined` if it is not the active one. The active one is
 * the latest whose root is visible. It also takes over a modal dialog that has no navigation of its own.
 */
export function scopeOf(layer: Layer): Element | undefined {
  const page = layer.root.ownerDocument;
  const shown = pageOf(layer.root)
    .layers.filter(({ root }) => isUsable(root))
    .reverse();
  if (!shown.includes(layer)) return undefined;
  const modal = topModal(page);
  const inModal = modal && shown.find(({ root }) => isWithin(root, modal));
  // A confirmation over a modal dialog belongs to that dialog's navigation, even if a later one is on the page beneath.
  const underModal = modal && shown.find(({ root }) => root.closest(modalSelector()));
  if ((inModal ?? underModal ?? shown[0]) !== layer) return undefined;
  const outer = modal && !inModal ? modal : layer.root;
  const isDialog = (one: Element): boolean => one.matches('dialog[open],[aria-modal=true]') && isWithin(one, outer);
  return (
    ancestry(focusedIn(page)).find(isDialog) ??
    [...outer.querySelectorAll('[aria-modal=true]')].filter(isShown).at(-1) ??
    outer
  );
}
