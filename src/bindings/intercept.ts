import { type Interceptor, intercept } from '../core/source/intercept.js';
import type { Hub } from '../core/source/source.js';

/** In milliseconds. A pad is polled by ticks, and a game that shows a menu may run none. */
const POLL_INTERVAL = 16;

/** Intercepts presses, and polls the sources and calls `poll` meanwhile. Returns what stops it. */
export function interceptAndPoll(hubs: readonly Hub[], interceptor: Interceptor, poll?: () => void): () => void {
  const stop = intercept(hubs, interceptor);
  let stopped = false;
  const timer = setInterval(() => {
    for (const hub of hubs) hub.poll();
    if (!stopped) poll?.();
  }, POLL_INTERVAL);
  return () => {
    stopped = true;
    clearInterval(timer);
    stop();
  };
}
