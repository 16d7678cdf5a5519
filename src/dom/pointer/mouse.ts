import { MOUSE_BUTTONS } from '../../core/controls/names.js';
import type { Modifiers } from '../keys/modifiers.js';
import type { Page } from '../page.js';
import { point } from './picture.js';

/**
 * A bumped desk must not switch the prompts from pad to mouse. The mouse is in use once it moves this many pixels
 * within this many milliseconds.
 */
const STROKE_LENGTH = 30;
const STROKE_TIME = 250;

/** `button` counts left, middle, right, and the bits of `buttons` count left, right, middle. */
const bitOf = (button: number): number => (button === 1 || button === 2 ? 3 - button : button);

export interface Mouse {
  isHeld(): boolean;
  /** Takes any pointer event of the mouse. */
  handle(event: PointerEvent, time: number): void;
  /** Emits an event's movement, and says whether it had any. */
  move(event: MouseEvent, time: number): boolean;
}

export function watchMouse(page: Page, modifiers: Modifiers): Mouse {
  const { sink, element, mouse } = page;
  const buttons = MOUSE_BUTTONS.map((name) => sink.control(mouse, name));
  const stroke = { x: 0, y: 0, began: 0 };

  // The middle button scrolls and pastes, and the side buttons navigate. The left one keeps its default: without
  // it a click would take the focus neither into a frame nor out of a text field.
  page.on(element, ['mousedown', 'mouseup', 'auxclick'], (event) => {
    const name = MOUSE_BUTTONS[bitOf(event.button)];
    if (event.button && name) page.claim(event, mouse, name);
  });
  page.on(element, ['contextmenu'], (event) => {
    page.claim(event, mouse, 'MouseRight');
    // On macOS a left click under Control asks for the menu too, and Control may be the key to crouch.
    if (page.apple && modifiers.isGameKey('Control')) page.claim(event, mouse, 'MouseLeft');
  });
  page.on(
    element,
    ['selectstart', 'dragstart'],
    (event) => event.target === element && page.claim(event, mouse, 'MouseLeft'),
  );

  return {
    isHeld() {
      for (let i = 0; i < buttons.length; i++) if (buttons[i].value) return true;
      return false;
    },
    handle(event, time) {
      const { type, buttons: mask } = event;
      const changed = bitOf(event.button);
      for (let i = 0; i < buttons.length; i++) {
        const { value } = buttons[i];
        const name = MOUSE_BUTTONS[i];
        const down = (mask >> i) & 1;
        if (i !== changed || type === 'pointercancel') {
          // Its release happened where the page could not see it.
          if (value && (!down || type === 'pointercancel')) sink.cancel(mouse, name, time);
        } else if (type === 'pointerdown' || (type === 'pointermove' && down && mask !== 1 << i)) {
          // Only the first button gets a pointerdown. In every browser the others arrive as moves.
          if (value && type === 'pointerdown') sink.cancel(mouse, name, time);
          point(page, mouse, event, time);
          sink.set(mouse, name, 1, time);
        } else if (!down || type === 'pointerup') {
          sink.set(mouse, name, 0, time);
        }
      }
    },
    move(event, time) {
      const dx = event.movementX || 0;
      const dy = event.movementY || 0;
      if (!dx && !dy) return false;
      if (time - stroke.began > STROKE_TIME) {
        stroke.began = time;
        stroke.x = stroke.y = 0;
      }
      stroke.x += dx;
      stroke.y += dy;
      const inUse = Math.abs(stroke.x) + Math.abs(stroke.y) > STROKE_LENGTH;
      (inUse ? sink.move : sink.nudge)(mouse, 'MouseMove', dx, dy, time);
      return true;
    },
  };
}
