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

/** In CSS pixels. A thumb's first pixels often go sideways, so a shorter swipe is judged only when the finger lifts. */
const SURE_SWIPE = 30;

interface Fingers {
  /** Fingers that move together make one swipe, and fingers that do not make none. Otherwise each makes its own. */
  swipeTogether: boolean;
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

  function swipe(contact: Contact, lifts: boolean, time: number): void {
    const { travelX, travelY, swiped } = contact;
    const { swipeDistance = SURE_SWIPE } = page.options();
    const isSideways = Math.abs(travelX) > Math.abs(travelY);
    const far = isSideways ? travelX : travelY;
    const least = fingers.swipeTogether && !lifts ? Math.max(SURE_SWIPE, swipeDistance) : swipeDistance;
    const isFar = Math.abs(far) >= least;
    if (swiped || !(isFar || lifts)) return;
    const hand = fingers.swipeTogether ? contacts.filter(isDown) : [contact];
    const agrees = isFar && hand.every((other) => (isSideways ? other.travelX : other.travelY) / far > 0.3);
    if (agrees || lifts) for (const other of hand) other.swiped = true;
    const way = isSideways ? (far < 0 ? 'Left' : 'Right') : far < 0 ? 'Up' : 'Down';
    if (agrees) sink.set(contact.finger, `Swipe${way}`, 1, time);
  }

  const fingers: Fingers = {
    swipeTogether: false,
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
      contact.swiped = fingers.swipeTogether && contacts.some((other) => other.swiped && isDown(other));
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
      }
      swipe(contact, event.type === 'pointerup', time);
      if (event.type === 'pointerup') sink.set(contact.finger, 'Touch', 0, time);
    },
  };
  return fingers;
}
