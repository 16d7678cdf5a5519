import type { Page } from './page.js';

/**
 * Cancels what is held whenever the page may miss its release. Returns a test of whether the player is away.
 * A page that has never lost the focus is not away, so pads work in a frame that nobody has clicked yet.
 */
export function watchFocus(page: Page): () => boolean {
  const { hub, window, document } = page;
  let away = false;

  function leave(event: Event): void {
    page.begin(event);
    away = true;
    hub.cancel();
  }

  function cancelDesk(): void {
    hub.cancel(page.keyboard);
    hub.cancel(page.mouse);
  }

  page.on(window, ['blur', 'pagehide'], leave);
  // Android and iOS switch apps with no blur.
  page.on(document, ['visibilitychange'], (event) => document.hidden && leave(event));

  // Chromium keeps the Escape that ends a pointer lock to itself, and the releases around it go missing.
  page.on(document, ['pointerlockchange'], (event) => {
    page.begin(event);
    if (!document.pointerLockElement) cancelDesk();
  });

  // In every browser a native menu or drag swallows releases, with no blur. Whether one opens is known only after
  // the page's own handlers have run.
  function awaitMenu(event: Event): void {
    page.begin(event);
    page.deferred = () => event.defaultPrevented || cancelDesk();
  }
  page.on(window, ['contextmenu', 'dragstart'], awaitMenu, true);

  return () => {
    away &&= document.hidden || !document.hasFocus();
    return away;
  };
}
