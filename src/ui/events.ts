import { windowOf } from './markup.js';

// Each part of the UI lasts until a signal aborts, so none keeps a list of what it has to undo.

/** Calls each of `stops` once `signal` has aborted, in the order in which they were given. */
export function until(signal: AbortSignal, ...stops: (() => unknown)[]): void {
  for (const stop of stops) {
    if (signal.aborted) stop();
    else signal.addEventListener('abort', () => stop());
  }
}

/** Listens to the events that `types` lists with spaces between, by default in the capture phase. */
export function listenTo<Heard extends Event>(
  target: EventTarget,
  types: string,
  handler: (event: Heard) => unknown,
  signal?: AbortSignal,
  capture = true,
): void {
  for (const type of types.split(' ')) {
    target.addEventListener(type, handler as unknown as EventListener, { capture, passive: false, signal });
  }
}

export function onResize(element: Element, resized: () => void, signal: AbortSignal): void {
  const sizes = new (windowOf(element).ResizeObserver)(resized);
  sizes.observe(element);
  until(signal, () => sizes.disconnect());
}

export const pointerKind = (event: PointerEvent): 'mouse' | 'touch' =>
  event.pointerType === 'mouse' ? 'mouse' : 'touch';

/** An event's time on the loop's clock. A frame's clock starts when the frame loads, and the loop may run in another window. */
export const timeOf = ({ timeStamp, view }: UIEvent): number =>
  timeStamp + ((view ?? window).performance.timeOrigin - performance.timeOrigin);

/** Keeps an event from the game, from the page and from the browser. */
export function swallow(event: Event): void {
  event.stopPropagation();
  if (event.cancelable) event.preventDefault();
}

/** Gives what has `draw` called before the next frame, once for any number of changes. */
export function batched(draw: () => unknown): () => void {
  let due = false;
  function run(): void {
    due = false;
    draw();
  }
  return () => {
    if (!due) queueMicrotask(run);
    due = true;
  };
}
