import { TickwiseError } from '../../core/check/error.js';
import { ofType, range, shape, text } from '../../core/check/rules.js';
import type { Source } from '../../core/source/source.js';
import type { BrowserSource } from '../../dom/browser.js';
import { listenTo, swallow } from '../events.js';
import { make } from '../markup.js';
import { dropSecondClick } from '../second-click.js';
import { checkItems, isSlider, type MenuItem } from './items.js';
import { nearest } from './layout.js';
import type { Steering } from './navigation.js';
import { STEERING_RULES, type SteeringOptions, steeringOf } from './options.js';
import { keepStandIns, pixelOf } from './stand-ins.js';
import { steer } from './steer.js';
import { focusedIn } from './tree.js';
import { announce } from './widgets.js';

export interface CanvasMenuOptions extends SteeringOptions {
  readonly items: readonly MenuItem[];
  /** Is called when the player moves the focus, for a sound or for a game that draws only on a change. */
  onFocus?(index: number): void;
  /** The item that has the focus at first. Default: the first that is not disabled. */
  readonly focused?: number;
  /** The menu's name, for a screen reader. */
  readonly label?: string;
}

export interface CanvasMenu {
  /** The index of the item to highlight, or -1 if none can have the focus. */
  readonly focused: number;
  /** Replaces the items. The focus stays where it is, unless most labels are new or `focused` is given. */
  setItems(items: readonly MenuItem[], focused?: number): void;
  close(): void;
}

function canvasOf(sources: readonly Source[]): HTMLCanvasElement {
  for (const { element } of sources as BrowserSource[]) {
    const canvas = element?.matches('canvas') ? element : element?.querySelector('canvas');
    if (canvas) return canvas as HTMLCanvasElement;
  }
  throw new TickwiseError('invalid', 'A canvas menu needs a source from browser(canvas).', sources);
}

/**
 * A menu that the game draws in its canvas. Keys, a pad, the mouse and fingers work it until it is closed, and the game
 * does not hear the presses that do so.
 */
export function canvasMenu(source: Source | readonly Source[], options: CanvasMenuOptions): CanvasMenu {
  const index = range(0, 10_000, true);
  const rules = { ...STEERING_RULES, items: checkItems, onFocus: ofType('function'), focused: index, label: text };
  shape(rules, 'items')(options, 'canvas menu options');
  const shared = steeringOf(source, options);
  const canvas = canvasOf([source].flat());
  const page = canvas.ownerDocument;
  const over = new AbortController();
  const { signal } = over;
  const root = make('tickwise-items', { role: 'group', ...(options.label && { 'aria-label': options.label }) });
  const show = keepStandIns(root, canvas, signal);
  let items: readonly MenuItem[] = [];
  let labels: string[] = [];
  let focused = -1;
  /** Counts the times that `setItems` has brought a new screen. */
  let screen = 0;
  let pressed: { readonly id: number; readonly index: number; readonly screen: number } | undefined;

  const standIn = (at: number): HTMLInputElement => root.children[at] as HTMLInputElement;
  const indexOf = (element: unknown): number => Number((element as HTMLElement).dataset.index);
  const isEnabled = (at: number): boolean => !!items[at] && !items[at].disabled;

  function focus(at: number): void {
    if (!isEnabled(at)) return;
    const before = focused;
    focused = at;
    // The game may have changed an item in place, and a stand-in that is still disabled could not take the focus.
    show(items);
    // A mouse that passes over the menu must not take the caret out of a chat box.
    if (!focusedIn(page)?.matches('textarea,input:read-write')) standIn(at).focus({ preventScroll: true });
    if (at !== before) options.onFocus?.(at);
  }

  function setItems(next: readonly MenuItem[], wanted?: number): void {
    checkItems(next, 'items');
    if (wanted !== undefined) index(wanted, 'focused');
    if (signal.aborted) return;
    // A slider's label may show its value, and so change in the middle of a drag.
    const isKnown = (item: MenuItem, at: number): boolean =>
      labels.includes(item.label) || (isSlider(item) && isSlider(items[at]));
    const isNewScreen = next.filter(isKnown).length < next.length / 2;
    const moved = next[focused]?.label === labels[focused] ? -1 : next.indexOf(items[focused]);
    const start = Math.min(wanted ?? (isNewScreen ? 0 : moved < 0 ? focused : moved), next.length - 1);
    const hadFocus = root.matches(':focus-within');
    screen += +isNewScreen;
    items = [...next];
    labels = items.map(({ label }) => label);
    const enabled = [...items.keys()].filter(isEnabled);
    focused = enabled.find((at) => at >= start) ?? enabled.at(-1) ?? -1;
    show(items);
    if (hadFocus) focus(focused);
  }

  /** Where a pointer is in the canvas's pixels, and the item there. A later item lies over an earlier one. */
  function find(event: PointerEvent): { readonly x: number; readonly at: number } {
    const [x, y] = pixelOf(canvas, event);
    const holds = (item: MenuItem): boolean =>
      x >= item.x && x < item.x + item.width && y >= item.y && y < item.y + item.height;
    // An event's path leaves out what is in a closed shadow root.
    const isOnCanvas =
      event.composedPath().includes(canvas) ||
      (canvas.getRootNode() as ShadowRoot).elementFromPoint?.(event.clientX, event.clientY) === canvas;
    return { x, at: isOnCanvas && !page.pointerLockElement ? items.map(holds).lastIndexOf(true) : -1 };
  }

  function slide(at: number, x: number): void {
    const slider = standIn(at);
    const before = slider.value;
    slider.valueAsNumber = +slider.min + ((x - items[at].x) / items[at].width) * (+slider.max - +slider.min);
    if (slider.value !== before) announce(slider, 'input');
  }

  function follow(event: PointerEvent): void {
    const { type, pointerId: id } = event;
    const { x, at } = find(event);
    // No other pointer is down, so an earlier press has lost its release.
    if (type === 'pointerdown' && event.isPrimary) pressed = undefined;
    if (type === 'pointerdown' && at >= 0 && !event.button && !pressed && navigation.syncFocus()) {
      const shown = screen;
      pressed = { id, index: at, screen };
      dropSecondClick(event, () => screen !== shown);
    }
    const held = pressed?.id === id ? pressed : undefined;
    const isOver = type === 'pointerup' || type === 'pointercancel';
    if (held && isOver) pressed = undefined;
    const own = held?.screen === screen && isEnabled(held.index) ? held.index : -1;
    if (own >= 0 && isSlider(items[own]) && type !== 'pointercancel') {
      focus(own);
      slide(own, x);
    } else if (!isOver && at >= 0 && (held || !pressed) && navigation.syncFocus()) {
      focus(at);
    } else if (type === 'pointerup' && own >= 0 && own === at && navigation.syncFocus()) {
      navigation.run(() => standIn(own).click());
    }
  }

  function tellGame(event: Event): void {
    const at = indexOf(event.target);
    // The click is the menu's, though its stand-in may lie inside the game's element.
    event.stopPropagation();
    if (!isEnabled(at)) return;
    if (event.type === 'input') items[at].onChange?.(standIn(at).valueAsNumber);
    else items[at].onSelect?.();
    // The callback may have changed an item in place, as a switch does its label.
    if (!signal.aborted) show(items);
  }

  /** The stand-ins of a fullscreen canvas have no boxes of their own. */
  const rectOf = (stop: Element): DOMRect => DOMRect.fromRect(items[indexOf(stop)]);
  const steering: Steering = {
    ...shared,
    stops: () => [...items.keys()].filter(isEnabled).map(standIn),
    rectOf,
    toward: (places, from, way, wrap) => nearest(rectOf, places, from, way, wrap ? undefined : from),
    focus: (stop) => focus(stop ? indexOf(stop) : focused),
    current: () => standIn(focused),
    holdsPointer: () => !!pressed,
  };

  const before = focusedIn(page);
  setItems(options.items, options.focused);
  const navigation = steer(root, steering, signal);
  listenTo(root, 'click input', tellGame, signal);
  // The document hears after the window, where the second half of a double click is dropped.
  listenTo(page, 'pointerdown pointermove pointerup pointercancel', follow, signal);
  // The browser would move the focus or scroll the page, and an engine would take these for a press of its own.
  listenTo(page, 'mousedown touchstart', (event) => pressed && swallow(event), signal);
  listenTo(root, 'focusin', ({ target }) => focus(indexOf(target)), signal);

  return {
    get focused() {
      return focused;
    },
    setItems,
    close() {
      const hadFocus = root.matches(':focus-within');
      over.abort();
      // An engine may listen for keys on its canvas alone.
      if (hadFocus && before?.contains(canvas) && !focusedIn(page)?.matches('button,input')) {
        before.focus({ preventScroll: true });
      }
      root.remove();
    },
  };
}
