import { expect } from 'vitest';
import { fingersOf } from '../dom/fingers.js';
import { PHONE } from '../support/chromium.js';

const PAD = {
  south: 0,
  east: 1,
  west: 2,
  north: 3,
  trigger: 7,
  select: 8,
  start: 9,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
};

export const SCREENS = {
  keys: { viewport: { width: 900, height: 520 } },
  pad: { viewport: { width: 900, height: 520 } },
  touch: { ...PHONE, deviceScaleFactor: 1 },
};

/**
 * A player who has only `device`, on a page whose clock `pass` moves. A move names its control on each device: a key,
 * a pad's button or its axes, and a selector with the fractions across and down at which a finger lands.
 */
export async function handsOn({ page, pass }, device) {
  const touch = device === 'touch' && (await fingersOf(page));
  const setPad = (state) => page.evaluate((state) => setPads([{ id: 'Xbox Wireless Controller', ...state }]), state);
  if (device === 'pad') {
    await page.evaluate("import('/test/dom/fake-pads.js').then((it) => void (window.setPads = it.fakePads(window)))");
    await setPad({});
    await pass();
  }

  async function land(target, across = 0.5, down = 0.5) {
    const locator = typeof target === 'string' ? page.locator(target).first() : target;
    const { x, y, width, height } = await locator.boundingBox();
    await touch('Start', [0, x + width * across, y + height * down]);
  }

  const { down, up } = {
    keys: { down: (key) => page.keyboard.down(key), up: (key) => page.keyboard.up(key) },
    pad: {
      down: (name) => setPad(typeof name === 'string' ? { buttons: { [PAD[name]]: 1 } } : name),
      up: () => setPad({}),
    },
    touch: { down: (place) => land(...[place].flat()), up: () => touch('End') },
  }[device];

  async function hold(move, milliseconds = 50) {
    await down(move[device]);
    await pass(milliseconds);
    await up(move[device]);
    await pass();
  }

  /** Goes to the visible button with this name, and presses it. */
  async function choose(name, next = { keys: 'ArrowDown', pad: 'down' }) {
    const button = page.getByRole('button', { name, exact: true }).filter({ visible: true });
    const target = button.and(page.locator('.console *, dialog *')).last();
    await target.waitFor();
    const hasFocus = () => target.evaluate((one) => one.matches(':focus'));
    for (let tries = 0; !touch && !(await hasFocus()); tries++) {
      expect(tries, `moves to reach ${name}`).toBeLessThan(8);
      await hold(next);
    }
    await hold({ keys: 'Enter', pad: 'south', touch: target });
  }

  return { hold, choose, card: () => page.evaluate(() => document.querySelector('.card:not([hidden])')?.id) };
}

export const onScreen = (action) => `tickwise-touch [part~=button][data-action=${action}]`;
