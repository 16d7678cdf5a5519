import type { Hub } from '../core/source/source.js';

/** In milliseconds. */
const POLL_INTERVAL = 16;

/** Pads are polled by ticks, and a game that shows a menu may run none. This polls meanwhile. Returns what stops it. */
export function keepPolled(hubs: readonly Hub[]): () => void {
  const timer = setInterval(() => {
    for (const hub of hubs) hub.poll();
  }, POLL_INTERVAL);
  return () => clearInterval(timer);
}
