import { COVER, FILLS_SCREEN } from '../dom/fullscreen.js';
import { listenTo, swallow } from './events.js';
import { windowOf } from './markup.js';
import { isWithin } from './navigate/tree.js';

// A browser draws only the fullscreen element and its children. A popover is drawn above that, but is inert like the
// rest of the page, so its touches go to the game beneath. They are caught in the capture phase, and hit-tested by
// position.

interface Overlay {
  /** The element to lift. Style it with `[popover]`. */
  readonly layer: HTMLElement;
  /** Whether a pointer that comes down here is the overlay's. The game then hears nothing of that pointer. */
  takes(event: PointerEvent): boolean;
  /** Is told when such a pointer comes up. */
  released?(event: PointerEvent): void;
}

/** The fullscreen element that would hide `host`, if there is one. */
function coverOf(host: Element): Element | undefined {
  const document = host.ownerDocument;
  let cover: Element | null = Reflect.get(document, COVER) ?? document.fullscreenElement;
  while (cover?.shadowRoot?.fullscreenElement) cover = cover.shadowRoot.fullscreenElement;
  return cover && !isWithin(host, cover) ? cover : undefined;
}

export function isUnderPointer(element: Element, { clientX, clientY }: MouseEvent): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}

/** Keeps a part of `host` visible and usable over a fullscreen game. Returns what to call after each drawing. */
export function overFullscreen(host: HTMLElement, overlay: Overlay, signal: AbortSignal): () => void {
  const { layer } = overlay;
  const window = windowOf(host);
  const taken = new Set<number>();
  let lastWasTaken = false;
  let cover: Element | undefined;

  function update(): void {
    const before = cover;
    cover = coverOf(host);
    if (!layer.isConnected) return;
    if (!layer.showPopover) {
      if (cover && !before && !cover.hasAttribute(FILLS_SCREEN))
        console.warn(`<${host.localName}> is hidden in fullscreen. Use fullscreen() from tickwise/dom.`);
      return;
    }
    // The top layer stacks in order of entry, so a new fullscreen element means showing the popover again.
    if (cover !== before) layer.popover = null;
    if (!cover || layer.matches(':is(:popover-open)')) return;
    layer.popover = 'manual';
    layer.showPopover();
  }

  /** Seen from the window, all that is in a closed shadow root looks like its host. */
  const isInside = (target: Element): boolean =>
    isWithin(target, cover as Element) || target === ((cover as Element).getRootNode() as ShadowRoot).host;

  function down(event: PointerEvent): void {
    const target = event.composedPath()[0] as Element;
    const beneath = !!cover && !event.defaultPrevented && isInside(target) && !target.closest('dialog');
    lastWasTaken = beneath && !window.document.pointerLockElement && !!layer.popover && overlay.takes(event);
    if (!lastWasTaken) return;
    taken.add(event.pointerId);
    swallow(event);
  }

  /** Takes what a pointer sends after its `pointerdown`, and what engines listen to in its place. */
  function follow(event: Event): void {
    if (lastWasTaken && event.isTrusted && cover && isInside(event.composedPath()[0] as Element)) swallow(event);
  }

  function up(event: PointerEvent): void {
    if (taken.delete(event.pointerId) && event.type === 'pointerup') overlay.released?.(event);
  }

  listenTo(window, `fullscreenchange ${FILLS_SCREEN}`, update, signal);
  listenTo(window, 'pointerdown', down, signal);
  listenTo(window, 'touchstart mousedown mouseup click contextmenu', follow, signal);
  listenTo(window, 'pointermove', (event: PointerEvent) => taken.has(event.pointerId) && swallow(event), signal);
  listenTo(window, 'pointerup pointercancel', up, signal);
  return update;
}
