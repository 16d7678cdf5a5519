import { expect } from 'vitest';
import { PHONE } from '../support/chromium.js';
import { PAGE, seen } from './helpers.js';

/** A phone with real fingers. `setUp` runs in the page. */
export async function phoneWith(open, setUp, argument) {
  const page = await open(PAGE, PHONE);
  await page.evaluate(setUp, argument);
  const session = await page.context().newCDPSession(page);
  const fingers = new Map();

  async function send(type, touchPoints) {
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    // Chromium holds a move back until the next frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  return {
    page,
    /** A point of a widget, in radii from its middle. */
    async at(action, x = 0, y = 0) {
      const box = await page.locator(`[data-action=${action}]`).boundingBox();
      return { x: box.x + (box.width * (1 + x)) / 2, y: box.y + (box.height * (1 + y)) / 2 };
    },
    put(id, point) {
      const type = fingers.has(id) ? 'touchMove' : 'touchStart';
      return send(type, [...fingers.set(id, { id, ...point }).values()]);
    },
    lift(id) {
      const finger = fingers.get(id);
      fingers.delete(id);
      return send('touchEnd', [finger]);
    },
    cancel: () => send('touchCancel', []),
  };
}

export const expectSeen = (page, expected) => expect.poll(() => seen(page)).toMatchObject(expected);
