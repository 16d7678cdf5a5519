import { type Control, MOVED } from '../../core/source/hub.js';
import type { Page } from '../page.js';
import { place, point } from './position.js';

/** A slot for one finger. Pointer ids are opaque, and on iOS huge or negative, so they are only ever compared. */
interface Finger {
  readonly control: Control;
  id: number;
  swiped: boolean;
  /** In CSS pixels: where it is, and how far it has come. */
  x: number;
  y: number;
  travelX: number;
  travelY: number;
}

interface Fingers {
  find(id: number): Finger | undefined;
  press(event: PointerEvent): void;
  /** Takes a move, a lift or a cancel. */
  follow(finger: Finger, event: PointerEvent): void;
}

export function watchFingers(page: Page): Fingers {
  const { hub, touch } = page;
  const drag = hub.get(touch, 'TouchDrag');
  const slot = (control: Control): Finger => ({ control, id: 0, swiped: false, x: 0, y: 0, travelX: 0, travelY: 0 });
  // The controls of an earlier attachment are used again, so that mounting does not grow the hub.
  const fingers = hub.controls.filter(({ device, name }) => device === touch && name === 'Touch').map(slot);

  function find(id: number): Finger | undefined {
    for (let i = 0; i < fingers.length; i++) if (fingers[i].control.value && fingers[i].id === id) return fingers[i];
    return undefined;
  }

  function swipe(finger: Finger): void {
    const across = Math.abs(finger.travelX);
    const along = Math.abs(finger.travelY);
    if (finger.swiped || Math.max(across, along) < (page.options.swipeDistance ?? 30)) return;
    finger.swiped = true;
    const sideways = finger.travelX < 0 ? 'SwipeLeft' : 'SwipeRight';
    const upright = finger.travelY < 0 ? 'SwipeUp' : 'SwipeDown';
    hub.tap(place(hub.get(touch, across > along ? sideways : upright), finger.control));
  }

  return {
    find,
    press(event) {
      const stale = find(event.pointerId);
      if (stale) hub.cancel(stale.control);
      let free = 0;
      while (fingers[free]?.control.value) free++;
      fingers[free] ??= slot(hub.add(touch, 'Touch'));
      const finger = fingers[free];
      finger.id = event.pointerId;
      finger.swiped = false;
      finger.x = event.clientX;
      finger.y = event.clientY;
      finger.travelX = finger.travelY = 0;
      hub.set(place(finger.control, point(page, touch, event)), 1);
    },
    follow(finger, event) {
      if (event.type === 'pointercancel') return hub.cancel(finger.control);
      // Safari gives touches no `movementX`.
      drag.dx = event.clientX - finger.x;
      drag.dy = event.clientY - finger.y;
      if (drag.dx || drag.dy) {
        finger.x = event.clientX;
        finger.y = event.clientY;
        finger.travelX += drag.dx;
        finger.travelY += drag.dy;
        hub.emit(place(drag, finger.control), MOVED);
        swipe(finger);
      }
      if (event.type === 'pointerup') hub.set(finger.control, 0);
    },
  };
}
