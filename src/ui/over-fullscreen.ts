import { FILLS_SCREEN } from '../dom/fullscreen.js';

// A browser draws only the fullscreen element and its children. A popover is drawn above that, but is inert like the
// rest of the page, so its touches go to the game beneath. They are caught in the capture phase, and hit-tested by
// position.

export interface Overlay {
  /** The element to lift. Style it with `:popover-open`. */
  layer(): HTMLElement | null | undefined;
  /** Whether a pointer that comes down here is the overlay's. The game then hears nothing of that pointer. */
  takes(event: PointerEvent): boolean;
  /** Is told when such a pointer comes up. */
  released?(event: PointerEvent): void;
}

function holds(outer: Element, inner: Node | null): boolean {
  return !!inner && (inner === outer || holds(outer, inner.parentNode ?? (inner as ShadowRoot).host ?? null));
}

/** The fullscreen element that would hide `host`, if there is one. */
function coverOf(host: Element): Element | undefined {
  const document = host.ownerDocument;
  const cover = document.querySelector(`[${FILLS_SCREEN}]`) ?? document.fullscreenElement;
  return cover && !holds(cover, host) ? cover : undefined;
}

export function isUnderPointer(element: Element, { clientX, clientY }: MouseEvent): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}

/** What a pointer sends after its `pointerdown`, and what engines listen to in its place. */
const FOLLOWERS = ['touchstart', 'mousedown', 'mouseup', 'click', 'contextmenu'];

/** Keeps a part of `host` visible and usable over a fullscreen game. Call `update` after each drawing. */
export function overFullscreen(host: HTMLElement, overlay: Overlay): { update(): void; stop(): void } {
  const document = host.ownerDocument;
  const stopped = new AbortController();
  const taken = new Set<number>();
  let lastWasTaken = false;
  let cover: Element | undefined;

  function update(): void {
    const layer = overlay.layer();
    const before = cover;
    cover = coverOf(host);
    if (!layer?.isConnected) return;
    if (!layer.showPopover) {
      if (cover && !before && !cover.hasAttribute(FILLS_SCREEN))
        console.warn(`<${host.localName}> is hidden in fullscreen. Use fullscreen() from tickwise/dom.`);
      return;
    }
    // The top layer stacks in order of entry, so a new fullscreen element means showing the popover again.
    if (cover !== before) layer.popover = null;
    if (!cover || layer.popover) return;
    layer.popover = 'manual';
    layer.showPopover();
  }

  function keepFromGame(event: Event): void {
    event.stopPropagation();
    if (event.cancelable) event.preventDefault();
  }

  function on<Type extends Event>(types: readonly string[], handler: (event: Type) => unknown): void {
    const options = { capture: true, passive: false, signal: stopped.signal };
    for (const type of types) document.defaultView?.addEventListener(type, handler as EventListener, options);
  }

  on(['fullscreenchange', FILLS_SCREEN], update);
  on(['pointerdown'], (event: PointerEvent) => {
    const target = event.target as Element;
    const beneath = !!cover && !event.defaultPrevented && holds(cover, target) && !target.closest('dialog');
    lastWasTaken = beneath && !document.pointerLockElement && !!overlay.layer()?.popover && overlay.takes(event);
    if (!lastWasTaken) return;
    taken.add(event.pointerId);
    keepFromGame(event);
  });
  on(
    FOLLOWERS,
    (event) => lastWasTaken && event.isTrusted && cover && holds(cover, event.target as Node) && keepFromGame(event),
  );
  on(['pointermove'], (event: PointerEvent) => taken.has(event.pointerId) && keepFromGame(event));
  on(['pointerup', 'pointercancel'], (event: PointerEvent) => {
    if (taken.delete(event.pointerId) && event.type === 'pointerup') overlay.released?.(event);
  });
  return { update, stop: () => stopped.abort() };
}
