/** In milliseconds and CSS pixels. A finger comes down less exactly than a mouse. */
const DOUBLE_TIME = 500;
const REACH = { mouse: 6, touch: 20 };

interface Press {
  readonly event: PointerEvent;
  readonly target: Element;
  readonly dialog: HTMLDialogElement | null;
  readonly text: string | null;
}

function isDouble(first: PointerEvent, second: PointerEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  const isNear = distance <= REACH[second.pointerType === 'mouse' ? 'mouse' : 'touch'];
  return isNear && second.button === first.button && second.timeStamp - first.timeStamp <= DOUBLE_TIME;
}

function drop(event: MouseEvent): void {
  // A click that a key or a pad made has a `detail` of 0.
  if (event.type === 'click' && !event.detail) return;
  event.stopPropagation();
  event.preventDefault();
}

/** If `first` closes the menu, the second half lands on the game or on the page, and never comes by the menu. */
function shieldPage(first: PointerEvent, menu: HTMLDialogElement): void {
  const listening = new AbortController();
  let dropping = false;
  function hear(event: MouseEvent): void {
    if (event.type === 'pointerdown') {
      dropping = !dropping && !menu.open && isDouble(first, event as PointerEvent);
      if (!dropping) listening.abort();
    }
    if (dropping) drop(event);
  }
  for (const type of ['pointerdown', 'click', 'dblclick'] as const) {
    window.addEventListener(type, hear, { capture: true, signal: listening.signal });
  }
}

/**
 * The first half of a double click may bring up a question, or answer one, and the second would land on whatever has
 * taken its place. Returns a listener for the capture phase that drops such a half.
 */
export function dropSecondClicks(): AddEventListenerOptions & EventListenerObject {
  let first: Press | undefined;
  let dropping = false;

  function isSecondHalf({ event, dialog, text }: Press): boolean {
    if (!first || !isDouble(first.event, event)) return false;
    // Skip can be clicked as fast as the player likes.
    return (dialog !== first.dialog || !first.target.isConnected) && text !== first.text;
  }

  return {
    capture: true,
    handleEvent(event: PointerEvent) {
      if (event.type === 'pointerdown') {
        const target = (event.target as Element).closest('button') ?? (event.target as Element);
        const press = { event, target, dialog: target.closest('dialog'), text: target.textContent };
        dropping = isSecondHalf(press);
        if (!dropping) first = press;
        if (!dropping && press.dialog?.matches('.menu')) shieldPage(event, press.dialog);
      }
      if (dropping) drop(event);
    },
  };
}
