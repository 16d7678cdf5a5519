import { HAND_SWIPE, PAGE_POINTER, POINTER, TOUCH_POINTER } from '../../core/controls/names.js';
import type { Modifiers } from '../keys/modifiers.js';
import type { Page } from '../page.js';
import { watchMouse } from './mouse.js';
import { point } from './picture.js';
import { watchFingers } from './touch.js';
import { holdTouchStyle } from './touch-style.js';

/** Hands pointer events to the mouse or to a finger. A press begins on the element, and is followed anywhere. */
export function watchPointers(page: Page, modifiers: Modifiers): void {
  const { hub, window, document, element } = page;
  const mouse = watchMouse(page, modifiers);
  const fingers = watchFingers(page);
  let releaseStyle: (() => void) | undefined;
  let penIsMouse = false;
  /** Measuring the element makes garbage, so moves do it only once an input follows the pointer. */
  let tracksPosition = false;
  /** A region on `MouseMove` needs the position too, unless the pointer is locked. */
  let tracksMotion = false;
  /** An `aim` follows the mouse over other elements too. */
  let tracksPage = false;
  let lastWasFinger = false;
  /** The last pointermove had movement, which its mousemove will repeat. */
  let moved = false;
  /** The event that the window has handled, on its way to the element. */
  let followed: Event | undefined;

  hub.bindingsChanged = () => {
    const binds = (control: string): boolean => hub.binds(({ name }) => name === control);
    const touchIsBound = hub.binds(({ device }) => device === 'touch');
    // A pen cannot pinch, and points either way, so such bindings do not make it count as a finger.
    const needsFinger = hub.binds(
      ({ name, device, twoFingers }) => device === 'touch' && !twoFingers && name !== TOUCH_POINTER,
    );
    penIsMouse = !needsFinger && binds('MouseLeft');
    tracksPage = binds(PAGE_POINTER);
    fingers.swipeTogether = binds(HAND_SWIPE);
    tracksPosition ||= binds(POINTER);
    tracksMotion = binds('MouseMove');
    if (touchIsBound && page.options().preventDefault !== false) {
      releaseStyle ??= holdTouchStyle(element);
    } else {
      releaseStyle?.();
      releaseStyle = undefined;
    }
  };

  const isFinger = ({ pointerType }: PointerEvent): boolean =>
    pointerType === 'touch' || (pointerType === 'pen' && !penIsMouse);

  function handle(event: PointerEvent): void {
    const { type } = event;
    const time = page.begin(event);
    lastWasFinger = isFinger(event);
    const isMove = type === 'pointermove';
    const needsPosition = tracksPosition || (tracksMotion && !document.pointerLockElement);
    // A drag needs the position of its release too.
    if ((isMove || type === 'pointerup') && needsPosition)
      point(page, lastWasFinger ? page.touch : page.mouse, event, time);
    if (!lastWasFinger) {
      modifiers.sync(event, time);
      moved = isMove && mouse.move(event, time);
      mouse.handle(event, time);
    } else if (type === 'pointerdown' && event.button < 1) {
      fingers.press(event, time);
    }
  }

  function follow(event: PointerEvent): void {
    const contact = event.pointerType === 'mouse' ? undefined : fingers.find(event.pointerId);
    if (contact) {
      const time = page.begin(event);
      if (tracksPosition && event.type !== 'pointercancel') point(page, contact.finger, event, time);
      fingers.follow(contact, event, time);
    } else if (event.pointerType !== 'touch' && mouse.isHeld()) {
      handle(event);
    } else {
      followed = undefined;
      if (event.pointerType !== 'mouse') return;
      const time = page.begin(event);
      modifiers.sync(event, time);
      if (!tracksPage || event.composedPath().includes(element)) return;
      point(page, page.mouse, event, time);
      page.sink.cancel(page.mouse, POINTER, time);
      return;
    }
    followed = event;
  }

  page.on(window, ['pointermove', 'pointerup', 'pointercancel'], follow, true);
  page.on(element, ['pointermove'], (event) => event === followed || handle(event));
  page.on(element, ['pointerdown'], (event) => {
    // A frame gets keys only once it has the focus, which a drag or a prevented press does not give it.
    if (!document.hasFocus()) window.focus();
    handle(event);
  });
  // The layout may move the element under a mouse at rest. A finger comes and goes with its press.
  page.on(element, ['pointerenter', 'pointerleave'], (event) => {
    if (!tracksPosition || event.pointerType === 'touch') return;
    const device = isFinger(event) ? page.touch : page.mouse;
    const time = page.begin(event);
    if (event.type === 'pointerenter') point(page, device, event, time);
    else page.sink.cancel(device, POINTER, time);
  });
  // The standard promises movement only on mousemove. The mouse events that follow a tap are not the mouse's.
  page.on(element, ['mousemove'], (event) => {
    const time = page.begin(event);
    if (!moved && !lastWasFinger) mouse.move(event, time);
    moved = false;
  });
  // Android opens a menu on a long press.
  page.on(element, ['contextmenu'], (event) => lastWasFinger && releaseStyle && event.preventDefault());
}
