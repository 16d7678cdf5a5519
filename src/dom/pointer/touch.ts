import type { Finger } from '../../core/source/sink.js';
import { movePair } from '../../core/source/two-fingers.js';
import type { Page } from '../page.js';
import { point, transformOf } from './picture.js';

/** One finger on the element. Pointer ids are opaque, and on iOS huge or negative, so they are only ever compared. */
interface Contact {
  readonly finger: Finger;
  id: number;
  swiped: boolean;
  /** In CSS pixels along the element's own axes: where it is, and how far it has come. */
  x: number;
  y: number;
  travelX: number;
  travelY: number;
}

interface Fingers {
  find(id: number): Contact | undefined;
  press(event: PointerEvent, time: number): void;
  /** Takes a move, a lift or a cancel. */
  follow(contact: Contact, event: PointerEvent, time: number): void;
}

export function watchFingers(page: Page): Fingers {
  const { sink, touch } = page;
  const contacts: Contact[] = [];
  /** Takes the screen's pixels to the element's axes, as they were when the first finger landed. */
  let axes = { a: 1, b: 0, c: 0, d: 1 };
  const isDown = ({ finger }: Contact): boolean => sink.control(finger, 'Touch').value > 0;

  function find(id: number): Contact | undefined {
    for (let i = 0; i < contacts.length; i++) if (contacts[i].id === id && isDown(contacts[i])) return contacts[i];
    return undefined;
  }

  const acrossOf = (event: PointerEvent): number => axes.a * event.clientX + axes.c * event.clientY;
  const downOf = (event: PointerEvent): number => axes.b * event.clientX + axes.d * event.clientY;

  /** A turned or mirrored element has its own left and right. A scaled one keeps the distances of the screen. */
  function measureAxes(): void {
    const { a, b, c, d } = transformOf(page);
    const wide = Math.hypot(a, b) / (a * d - b * c);
    const high = Math.hypot(c, d) / (a * d - b * c);
    if (Number.isFinite(wide + high)) axes = { a: d * wide, b: -b * high, c: -c * wide, d: a * high };
  }

  /** The pan is the movement of the fingers' middle. The first two of them pinch and twist. */
  function moveTogether(moved: Contact, dx: number, dy: number, time: number): void {
    let count = 0;
    let first = moved;
    for (let i = 0; i < contacts.length; i++) {
      const contact = contacts[i];
      if (!isDown(contact)) continue;
      if (!count++) first = contact;
      const sign = +(moved === contact) - +(moved === first);
      if (count === 2 && sign) movePair(sink, first, contact, sign * dx, sign * dy, time);
    }
    sink.nudge(moved.finger, 'TouchPan', dx / count, dy / count, time);
  }

  function swipe(contact: Contact, time: number): void {
    const across = Math.abs(contact.travelX);
    const along = Math.abs(contact.travelY);
    if (contact.swiped || Math.max(across, along) < (page.options.swipeDistance ?? 30)) return;
    contact.swiped = true;
    const sideways = contact.travelX < 0 ? 'SwipeLeft' : 'SwipeRight';
    const upright = contact.travelY < 0 ? 'SwipeUp' : 'SwipeDown';
    sink.set(contact.finger, across > along ? sideways : upright, 1, time);
  }

  return {
    find,
    press(event, time) {
      const stale = find(event.pointerId);
      if (stale) sink.cancel(stale.finger, 'Touch', time);
      if (!contacts.some(isDown)) measureAxes();
      let free = 0;
      while (contacts[free] && isDown(contacts[free])) free++;
      contacts[free] ??= { finger: sink.finger(touch, free), id: 0, swiped: false, x: 0, y: 0, travelX: 0, travelY: 0 };
      const contact = contacts[free];
      contact.id = event.pointerId;
      contact.swiped = false;
      contact.x = acrossOf(event);
      contact.y = downOf(event);
      contact.travelX = contact.travelY = 0;
      point(page, contact.finger, event, time);
      sink.set(contact.finger, 'Touch', 1, time);
    },
    follow(contact, event, time) {
      if (event.type === 'pointercancel') return sink.cancel(contact.finger, 'Touch', time);
      // Safari gives touches no `movementX`.
      const dx = acrossOf(event) - contact.x;
      const dy = downOf(event) - contact.y;
      if (dx || dy) {
        contact.x = acrossOf(event);
        contact.y = downOf(event);
        contact.travelX += dx;
        contact.travelY += dy;
        sink.nudge(contact.finger, 'TouchDrag', dx, dy, time);
        moveTogether(contact, dx, dy, time);
        swipe(contact, time);
      }
      if (event.type === 'pointerup') sink.set(contact.finger, 'Touch', 0, time);
    },
  };
}
