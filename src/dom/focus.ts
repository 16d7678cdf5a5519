import type { Hub } from '../core/source/source.js';
import type { Page } from './page.js';
import type { StrokeSink } from './strokes.js';

/** Cancels what is held whenever the page may miss its release. Returns a test of whether the player is away. */
export function watchFocus(page: Page): () => boolean {
  const { sink, window, document } = page;
  // An iframe that was never clicked gets no focus or blur events, yet its pads must work while it is visible. So the
  // page counts as focused until a blur says otherwise.
  let blurred = false;
  let taker: Element | null = null;
  let hidden = document.hidden;
  let cancelForFirefoxMenu: Page['deferred'];

  const cancelAll = (event: Event): void => sink.cancel(undefined, undefined, page.begin(event));

  function cancelKeysAndMouse(time: number): void {
    sink.cancel(page.keyboard, undefined, time);
    sink.cancel(page.mouse, undefined, time);
  }

  page.on(window, ['blur'], (event) => {
    blurred = true;
    taker = document.activeElement;
    if (!taker?.matches('iframe,object,embed')) taker = null;
    cancelAll(event);
  });
  page.on(window, ['pointerdown'], (event) => Object.assign(sink as StrokeSink, { lastPointerDown: event }), true);
  page.on(window, ['pagehide'], cancelAll);
  // Android and iOS switch apps with no blur.
  page.on(document, ['visibilitychange'], (event) => {
    hidden = document.hidden;
    if (hidden) cancelAll(event);
  });

  // Chromium keeps the Escape that ends a pointer lock to itself, and the releases around it go missing.
  page.on(document, ['pointerlockchange'], (event) => {
    const time = page.begin(event);
    if (!document.pointerLockElement) cancelKeysAndMouse(time);
  });

  // In every browser a native menu or drag swallows releases, with no blur. Whether one opens is known only after
  // the page's own handlers have run.
  function awaitMenu(event: Event): void {
    // Firefox can be set to send the event under Shift after all.
    if (page.deferred === cancelForFirefoxMenu) page.deferred = undefined;
    const time = page.begin(event);
    page.defer(() => event.defaultPrevented || cancelKeysAndMouse(time));
  }
  page.on(window, ['contextmenu', 'dragstart'], awaitMenu, true);

  // Under Shift, Firefox opens its menu with no contextmenu event, and only a pointer lock stops it. It opens when the
  // right button goes down, or on Windows when it comes up. A second button arrives as a move.
  function awaitFirefoxMenu(event: PointerEvent): void {
    if (event.button !== 2 || !event.shiftKey || document.pointerLockElement) return;
    const time = page.begin(event);
    if (!(event.buttons & 2) === page.windows) {
      cancelForFirefoxMenu = () => cancelKeysAndMouse(time);
      page.defer(cancelForFirefoxMenu);
    }
  }
  if (window.navigator.userAgent.includes('Firefox')) {
    page.on(window, ['pointerdown', 'pointermove', 'pointerup'], awaitFirefoxMenu, true);
  }

  return () => {
    // When the frame that had the focus is removed, Chromium sends keys to the page but says that it has no focus.
    blurred &&= !document.hasFocus() && !(taker && !taker.isConnected);
    return blurred || hidden;
  };
}

/**
 * Calls back whenever `watchFocus` cancels, for whatever reason, and returns what stops it. It watches the side-less
 * `Control` key, because every browser source has that key and cancels it only together with the whole keyboard.
 */
export const onInterruption = (hub: Hub, interrupted: (time: number) => void): (() => void) =>
  hub.listen({
    hear({ info, time }, change): undefined {
      if (change === 'cancelled' && info.name === 'Control') interrupted(time);
    },
  });
