import type { Hub } from '../core/source/source.js';

/** In milliseconds. */
const POLL_INTERVAL = 16;

/**
 * Pads are polled by ticks, and a game that shows a menu may run none. This polls meanwhile, but runs no timer while
 * the sources have nothing to look for. Returns what stops it.
 */
export function keepPolled(hubs: readonly Hub[]): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = false;

  function woke(): void {
    if (!stopped && hubs.some((hub) => !hub.idle)) timer ??= setTimeout(poll, POLL_INTERVAL);
  }
  function poll(): void {
    timer = undefined;
    try {
      for (const hub of hubs) hub.poll();
    } finally {
      woke();
    }
  }

  const leaves = hubs.map((hub) => hub.listen({ woke }));
  woke();
  return () => {
    stopped = true;
    clearTimeout(timer);
    for (const leave of leaves) leave();
  };
}
