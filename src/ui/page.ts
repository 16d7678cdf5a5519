import type { Bindable } from '../core/player/player.js';
import type { Control } from '../core/source/control.js';
import { until } from './events.js';
import type { MenuElement } from './menu/options.js';

/** A navigation, as the others on its page see it. */
export interface Layer {
  readonly root: Element;
  /** Is called when it may have become active or inactive. */
  syncFocus(): void;
}

/** A controls menu that is in a page. */
export interface MenuInPage {
  readonly element: MenuElement;
  players(): readonly Bindable[];
  isOpen(): boolean;
  show(opening: { readonly input?: Bindable }): void;
  close(): void;
  /** If this press on a pad of one of its players asks for the set-up, what opens that. */
  setUpFor(control: Control): (() => void) | undefined;
}

/** What shares one document's focus and screen. Each list has the oldest first. */
interface PageUi {
  readonly layers: Layer[];
  readonly menus: MenuInPage[];
  /** The shadow roots of the on-screen controls. */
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

/** Adds to one of the page's lists, until `signal` aborts. */
export function enter<Item>(list: Item[], item: Item, signal: AbortSignal): void {
  list.push(item);
  until(signal, () => list.splice(list.indexOf(item), 1));
}
