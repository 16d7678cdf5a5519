import type { Finger } from '../../core/source/sink.js';
import type { Page } from '../page.js';
import { point } from './position.js';

/** One finger on the element. Pointer ids are opaque, and on iOS huge or negative, so they are only ever compared. */
interface Contact {
  readonly finger: Finger;
  id: number;
  swiped: boolean;
  /** In CSS pixels: where it is, and how far it has come. */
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
  const isDown = ({ finger }: Contact): boolean => sink.control(finger, 'Touch').value > 0;

  function find(id: number): Contact | undefined {
    for (let i = 0; i < contacts.length; i++) if (contacts[i].id === id && isDown(contacts[i])) return contacts[i];
    return undefined;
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
      let free = 0;
      while (contacts[free] && isDown(contacts[free])) free++;
      contacts[free] ??= { finger: sink.finger(touch, free), id: 0, swiped: false, x: 0, y: 0, travelX: 0, travelY: 0 };
      const contact = contacts[free];
      contact.id = event.pointerId;
      contact.swiped = false;
      contact.x = event.clientX;
      contact.y = event.clientY;
      contact.travelX = contact.travelY = 0;
      point(page, contact.finger, event, time);
      sink.set(contact.finger, 'Touch', 1, time);
    },
    follow(contact, event, time) {
      if (event.type === 'pointercancel') return sink.cancel(contact.finger, 'Touch', time);
      // Safari gives touches no `movementX`.
      const dx = event.clientX - contact.x;
      const dy = event.clientY - contact.y;
      if (dx || dy) {
        contact.x = event.clientX;
        contact.y = event.clientY;
        contact.travelX += dx;
        contact.travelY += dy;
        sink.nudge(contact.finger, 'TouchDrag', dx, dy, time);
        swipe(contact, time);
      }
      if (event.type === 'pointerup') sink.set(contact.finger, 'Touch', 0, time);
    },
  };
}
