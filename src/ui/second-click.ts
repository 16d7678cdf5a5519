import { listenTo, pointerKind, swallow } from './events.js';

/** In milliseconds and CSS pixels. A finger comes down less exactly than a mouse. */
const DOUBLE_TIME = 500;
const REACH = { mouse: 6, touch: 20 };

const textUnder = (event: Event): unknown => (event.composedPath()[0] as Node | undefined)?.textContent;

function isDouble(first: MouseEvent, second: PointerEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  const isNear = distance <= REACH[pointerKind(second)];
  return isNear && second.button === first.button && second.timeStamp - first.timeStamp <= DOUBLE_TIME;
}

/**
 * The first half of a double click may change the screen, and the second would land on whatever has come up there.
 * This drops the second half of `first` if `hasChanged` says so. `isOther` tells it that the two halves hit different
 * texts. It stops listening at the next press.
 */
export function dropSecondClick(first: MouseEvent, hasChanged: (isOther: boolean) => boolean): void {
  const listening = new AbortController();
  const text = textUnder(first);
  let dropping = false;
  function hear(event: PointerEvent): void {
    if (event.type === 'pointerdown') {
      dropping = !dropping && isDouble(first, event) && hasChanged(textUnder(event) !== text);
      if (!dropping) listening.abort();
    }
    // A click that a key or a pad made has a `detail` of 0.
    if (dropping && (event.type !== 'click' || event.detail)) swallow(event);
  }
  if (first.view)
    listenTo(first.view, 'pointerdown touchstart mousedown mouseup click dblclick', hear, listening.signal);
}
