/** In milliseconds and CSS pixels. A finger comes down less exactly than a mouse. */
const DOUBLE_TIME = 500;
const REACH = { mouse: 6, touch: 20 };

interface Press {
  readonly event: PointerEvent;
  readonly target: Element;
  readonly dialog: Element | null;
  readonly text: string | null;
}

/**
 * The first half of a double click may bring up a question, or answer one, and the second would land on whatever has
 * taken its place. Returns a listener for the capture phase that drops such a half.
 */
export function dropSecondClicks(): AddEventListenerOptions & EventListenerObject {
  let first: Press | undefined;
  let dropping = false;

  function isSecondHalf({ event, dialog, text }: Press): boolean {
    if (!first || event.button !== first.event.button || event.timeStamp - first.event.timeStamp > DOUBLE_TIME)
      return false;
    const distance = Math.hypot(event.clientX - first.event.clientX, event.clientY - first.event.clientY);
    const isReplaced = dialog !== first.dialog || !first.target.isConnected;
    // Skip can be clicked as fast as the player likes.
    return distance <= REACH[event.pointerType === 'mouse' ? 'mouse' : 'touch'] && isReplaced && text !== first.text;
  }

  return {
    capture: true,
    handleEvent(event: PointerEvent) {
      if (event.type === 'pointerdown') {
        const target = (event.target as Element).closest('button') ?? (event.target as Element);
        const press = { event, target, dialog: target.closest('dialog'), text: target.textContent };
        dropping = isSecondHalf(press);
        if (!dropping) first = press;
      }
      // A click that a key or a pad made has a `detail` of 0.
      if (!dropping || (event.type === 'click' && !event.detail)) return;
      event.stopPropagation();
      event.preventDefault();
    },
  };
}
