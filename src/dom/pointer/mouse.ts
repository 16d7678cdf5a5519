import { MOUSE_BUTTONS } from '../../core/controls/names.js';
import { MOVED } from '../../core/source/hub.js';
import type { Page } from '../page.js';
import { place, point } from './position.js';

/** A mouse that goes this many pixels within this many milliseconds is in use. Less is a nudge. */
const STROKE_LENGTH = 30;
const STROKE_TIME = 250;

/** `button` counts left, middle, right, and the bits of `buttons` count left, right, middle. */
const bitOf = (button: number): number => (button === 1 || button === 2 ? 3 - button : button);

export interface Mouse {
  isHeld(): boolean;
  /** Takes any pointer event of the mouse. */
  handle(event: PointerEvent): void;
  /** Emits an event's movement, and says whether it had any. */
  move(event: MouseEvent): boolean;
}

export function watchMouse(page: Page): Mouse {
  const { hub, element, mouse } = page;
  const buttons = MOUSE_BUTTONS.map((name) => hub.get(mouse, name));
  const motion = hub.get(mouse, 'MouseMove');
  const stroke = { x: 0, y: 0, began: 0 };

  // The middle button scrolls and pastes, and the side buttons navigate. The left one keeps its default: without
  // it a click would take the focus neither into a frame nor out of a text field.
  page.on(element, ['mousedown', 'mouseup', 'auxclick'], (event) => {
    const control = buttons[bitOf(event.button)];
    if (event.button && control) page.claim(event, control);
  });
  page.on(element, ['contextmenu'], (event) => page.claim(event, buttons[1]));
  page.on(element, ['selectstart', 'dragstart'], (event) => event.target === element && page.claim(event, buttons[0]));

  return {
    isHeld() {
      for (let i = 0; i < buttons.length; i++) if (buttons[i].value) return true;
      return false;
    },
    handle(event) {
      const { type, buttons: mask } = event;
      const changed = bitOf(event.button);
      for (let i = 0; i < buttons.length; i++) {
        const control = buttons[i];
        const down = (mask >> i) & 1;
        if (i !== changed || type === 'pointercancel') {
          // Its release happened where the page could not see it.
          if (control.value && (!down || type === 'pointercancel')) hub.cancel(control);
        } else if (type === 'pointerdown' || (type === 'pointermove' && down && mask !== 1 << i)) {
          // Only the first button gets a pointerdown. In every browser the others arrive as moves.
          if (control.value && type === 'pointerdown') hub.cancel(control);
          hub.set(place(control, point(page, mouse, event)), 1);
        } else if (!down || type === 'pointerup') {
          hub.set(control, 0);
        }
      }
    },
    move(event) {
      motion.dx = event.movementX || 0;
      motion.dy = event.movementY || 0;
      if (!motion.dx && !motion.dy) return false;
      if (hub.time - stroke.began > STROKE_TIME) {
        stroke.began = hub.time;
        stroke.x = stroke.y = 0;
      }
      stroke.x += motion.dx;
      stroke.y += motion.dy;
      motion.value = +(Math.abs(stroke.x) + Math.abs(stroke.y) > STROKE_LENGTH);
      hub.emit(place(motion, hub.get(mouse, 'Pointer')), MOVED);
      return true;
    },
  };
}
