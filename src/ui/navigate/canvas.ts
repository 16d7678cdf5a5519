import { TickwiseError } from '../../core/check/error.js';
import { list, ofType, range, shape, text } from '../../core/check/rules.js';
import type { Device } from '../../core/source/control.js';
import { hubOf, type Source } from '../../core/source/source.js';
import type { BrowserSource } from '../../dom/browser.js';
import { locate } from '../../dom/pointer/picture.js';
import { listenTo, swallow } from '../markup.js';
import { dropSecondClick } from '../second-click.js';
import { checkItems, createStandIns, isSlider, type MenuItem } from './items.js';
import { isVertical, nextToward, stepOf } from './layout.js';
import { allowPads, Navigation, type Widgets } from './navigation.js';
import { focusedIn } from './tree.js';
import { adjust, announce } from './widgets.js';

export interface CanvasMenuOptions {
  readonly items: readonly MenuItem[];
  /** Is called for Escape and a pad's right button. With none, the game hears them. */
  onBack?(): void;
  /** Is called when the player moves the focus, for a sound or for a game that draws only on a change. */
  onFocus?(index: number): void;
  /** The item that has the focus at first. Default: the first that is not disabled. */
  readonly focused?: number;
  /** The menu's name, for a screen reader. */
  readonly label?: string;
  /** The pads that may steer. Default: all. */
  readonly devices?: readonly Device[];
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
  const hubs = [source].flat().map(hubOf);
  const canvas = canvasOf([source].flat());
  const callback = ofType('function');
  const index = range(0, 10_000, true);
  const rules = { items: checkItems, onBack: callback, onFocus: callback, focused: index, label: text, devices: list };
  shape(rules, 'items')(options, 'canvas menu options');
  const listening = new AbortController();
  const { signal } = listening;
  const standIns = createStandIns(canvas, options.label, signal);
  const { elements } = standIns;
  let items: readonly MenuItem[] = [];
  let labels: string[] = [];
  let focused = -1;
  /** Counts the times that `setItems` has brought a new screen. */
  let screen = 0;
  let pressed: { readonly id: number; readonly index: number; readonly screen: number } | undefined;

  const isEnabled = (at: number): boolean => !!items[at] && !items[at].disabled;

  function focus(at: number): void {
    if (!isEnabled(at)) return;
    const before = focused;
    focused = at;
    // The game may have changed an item in place, and a stand-in that is still disabled could not take the focus.
    standIns.show(items);
    // A mouse that passes over the menu must not take the caret out of a chat box.
    if (!focusedIn(canvas.ownerDocument)?.matches('textarea,input:read-write'))
      elements[at].focus({ preventScroll: true });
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
    const hadFocus = standIns.root.matches(':focus-within');
    screen += +isNewScreen;
    items = [...next];
    labels = items.map(({ label }) => label);
    const enabled = [...items.keys()].filter(isEnabled);
    focused = enabled.find((at) => at >= start) ?? enabled.at(-1) ?? -1;
    standIns.show(items);
    if (hadFocus) focus(focused);
  }

  /** Where a pointer is in the canvas's pixels, and the item there. A later item lies over an earlier one. */
  function find(event: PointerEvent): { readonly x: number; readonly at: number } {
    const [across, down] = locate(canvas, event);
    const [x, y] = [across * canvas.width, down * canvas.height];
    const holds = (item: MenuItem): boolean =>
      x >= item.x && x < item.x + item.width && y >= item.y && y < item.y + item.height;
    // An event's path leaves out what is in a closed shadow root.
    const isOnCanvas =
      event.composedPath().includes(canvas) ||
      (canvas.getRootNode() as ShadowRoot).elementFromPoint?.(event.clientX, event.clientY) === canvas;
    return { x, at: isOnCanvas && !canvas.ownerDocument.pointerLockElement ? items.map(holds).lastIndexOf(true) : -1 };
  }

  function slide(at: number, x: number): void {
    const slider = elements[at] as HTMLInputElement;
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
      navigation.run(() => elements[own].click(), false);
    }
  }

  const widgets: Widgets = {
    stops: () => elements.filter((_, at) => isEnabled(at)),
    current: () => elements[focused],
    holdsPointer: () => !!pressed,
    push(_, from, way, repeat) {
      if (isSlider(items[focused]) && !isVertical(way)) return void adjust(from, way, repeat);
      const enabled = [...items.keys()].filter(isEnabled);
      const boxOf = (at: number): DOMRect => DOMRect.fromRect(items[at]);
      const next = nextToward(enabled, focused, way, boxOf);
      const isOneRow = !enabled.some((at) => nextToward(enabled, at, 'Down', boxOf) !== undefined);
      if (next !== undefined || !isVertical(way)) focus(next ?? focused);
      else if (isOneRow) focus(enabled[enabled.indexOf(focused) + stepOf(way)]);
      else if (!repeat) focus(nextToward(enabled, focused, way, boxOf, true) ?? focused);
    },
  };

  const before = focusedIn(canvas.ownerDocument);
  setItems(options.items, options.focused);
  const { onBack, devices } = options;
  const navigation = new Navigation(standIns.root, { hubs, widgets, allows: allowPads(devices), onBack });
  // The document hears after the window, where the second half of a double click is dropped.
  listenTo(canvas.ownerDocument, 'pointerdown pointermove pointerup pointercancel', follow, signal);
  // The browser would move the focus or scroll the page, and an engine would take these for a press of its own.
  listenTo(canvas.ownerDocument, 'mousedown touchstart', (event) => pressed && swallow(event), signal);
  listenTo(standIns.root, 'focusin', ({ target }) => focus(elements.indexOf(target as HTMLElement)), signal);

  return {
    get focused() {
      return focused;
    },
    setItems,
    close() {
      const hadFocus = standIns.root.matches(':focus-within');
      listening.abort();
      navigation.stop();
      // An engine may listen for keys on its canvas alone.
      if (hadFocus && before?.contains(canvas) && !focusedIn(canvas.ownerDocument)?.matches('button,input')) {
        before.focus({ preventScroll: true });
      }
      standIns.root.remove();
    },
  };
}
