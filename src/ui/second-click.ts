import { listenTo, swallow } from './markup.js';

/** In milliseconds and CSS pixels. A finger comes down less exactly than a mouse. */
const DOUBLE_TIME = 500;
const REACH = { mouse: 6, touch: 20 };

function isDouble(first: MouseEvent, second: PointerEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  const isNear = distance <= REACH[second.pointerType === 'mouse' ? 'mouse' : 'touch'];
  return isNear && second.button === first.button && second.timeStamp - first.timeStamp <= DOUBLE_TIME;
}

/**
 * The first half of a double click may change the screen, and the second would land on whatever has come up there.
 * This drops the second half of `first` if `hasChanged` says so. It stops listening at the next press.
 */
export function dropSecondClick(first: MouseEvent, hasChanged: (second: PointerEvent) => boolean): void {
  const listening = new AbortController();
  let dropping = false;
  function hear(event: PointerEvent): void {
    if (event.type === 'pointerdown') {
      dropping = !dropping && isDouble(first, event) && hasChanged(event);
      if (!dropping) listening.abort();
    }
    // A click that a key or a pad made has a `detail` of 0.
    if (dropping && (event.type !== 'click' || event.detail)) swallow(event);
  }
  if (first.view)
    listenTo(first.view, 'pointerdown touchstart mousedown mouseup click dblclick', hear, listening.signal);
}
