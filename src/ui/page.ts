import type { Bindable } from '../core/player/player.js';
import type { Control } from '../core/source/control.js';

/** A navigation, as the others on its page see it. */
export interface Layer {
  readonly root: Element;
  /** Is called when it may have become active or inactive. */
  syncFocus(): void;
}

/** A controls menu, as the others on its page see it. */
interface MenuInPage {
  readonly element: HTMLElement & { readonly open: boolean; readonly button: boolean };
  inputs(): readonly Bindable[];
  locks(action: string): boolean;
  /** If this press on a pad of one of its players asks for the set-up, what opens that. */
  setUpFor(control: Control): (() => void) | undefined;
}

/** What shares one document's focus and screen. */
interface PageUi {
  /** Latest first. */
  readonly layers: Layer[];
  readonly menus: MenuInPage[];
  /** The shadow roots of the on-screen controls, oldest first. */
  readonly touchSets: ShadowRoot[];
  touchSetsMade: number;
  /** When a press last worked a navigation. */
  menuUsedAt: number;
}

export function pageOf(node: Element): PageUi {
  // The key is a registered one, because two copies of Tickwise on a page still have only one focus.
  const key = Symbol.for('tickwise.ui');
  const document = node.ownerDocument as Document & Record<symbol, PageUi>;
  document[key] ??= { layers: [], menus: [], touchSets: [], touchSetsMade: 0, menuUsedAt: -Infinity };
  return document[key];
}

/** Adds to one of the page's lists, and returns what takes it out. */
export function enter<Item>(list: Item[], item: Item, first?: boolean): () => void {
  list.splice(first ? 0 : list.length, 0, item);
  return () => void (list.includes(item) && list.splice(list.indexOf(item), 1));
}
