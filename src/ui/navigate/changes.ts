import { listenTo, windowOf } from '../markup.js';
import { ancestry } from './tree.js';

/** Calls `changed` when the page may have shown or hidden `root`, or something in it. Returns what stops it. */
export function watchPage(root: Element, changed: () => void): () => void {
  const window = windowOf(root);
  const listening = new AbortController();
  const mutations = new window.MutationObserver(changed);
  const everything = { subtree: true, childList: true, attributes: true };
  // An observer does not look into shadow roots, so each one around the root is observed by itself.
  const trees = [root.ownerDocument, ...ancestry(root).map((element) => element.getRootNode())];
  for (const tree of new Set(trees)) mutations.observe(tree, everything);
  // CSS alone can show it too: by a media query, by `:checked` or `:target`, or at the end of a transition.
  const sizes = new window.ResizeObserver(changed);
  sizes.observe(root);
  listenTo(window, 'transitionend animationend', changed, listening.signal);
  return () => {
    listening.abort();
    mutations.disconnect();
    sizes.disconnect();
  };
}
