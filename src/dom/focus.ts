import type { Page } from './page.js';

/**
 * Cancels what is held whenever the page may miss its release. Returns a test of whether the player is away.
 * A page that has never lost the focus is not away, so pads work in a frame that nobody has clicked yet.
 */
export function watchFocus(page: Page): () => boolean {
  const { sink, window, document } = page;
  let away = false;

  function leave(event: Event): void {
    const time = page.begin(event);
    away = true;
    sink.cancel(undefined, undefined, time);
  }

  function cancelDesk(time: number): void {
    sink.cancel(page.keyboard, undefined, time);
    sink.cancel(page.mouse, undefined, time);
  }

  page.on(window, ['blur', 'pagehide'], leave);
  // Android and iOS switch apps with no blur.
  page.on(document, ['visibilitychange'], (event) => document.hidden && leave(event));

  // Chromium keeps the Escape that ends a pointer lock to itself, and the releases around it go missing.
  page.on(document, ['pointerlockchange'], (event) => {
    const time = page.begin(event);
    if (!document.pointerLockElement) cancelDesk(time);
  });

  // In every browser a native menu or drag swallows releases, with no blur. Whether one opens is known only after
  // the page's own handlers have run.
  function awaitMenu(event: Event): void {
    const time = page.begin(event);
    page.deferred = () => event.defaultPrevented || cancelDesk(time);
  }
  page.on(window, ['contextmenu', 'dragstart'], awaitMenu, true);

  return () => {
    away &&= document.hidden || !document.hasFocus();
    return away;
  };
}
