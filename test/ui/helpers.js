import { createRequire } from 'node:module';
import { expect } from 'vitest';

export const PAGE = '/test/ui/page.html';

/** The standard mapping's numbers. */
export const PAD = {
  south: 0,
  east: 1,
  west: 2,
  north: 3,
  bumper: 5,
  select: 8,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
};

export const seen = (page) => page.evaluate(() => seen());
export const bindingsOf = (page, target) => page.evaluate((target) => getBindings(input, target), target);
export const named = (page, name, role = 'button') => page.getByRole(role, { name, exact: true });

/** The accessible name of what has the focus in the menu. */
export const focused = (page) =>
  page.evaluate(() => {
    const element = menu.shadowRoot.activeElement;
    return element?.ariaLabel ?? element?.textContent.trim();
  });

export function addMenu(page, game = 'plain', options = {}) {
  return page.evaluate(
    ([game, options]) => {
      keepBindings(start(game), 'test');
      window.menu = main.appendChild(controlsMenu(input, options));
    },
    [game, options],
  );
}

export async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

/** Presses and releases in one task, so that a slow machine cannot make it repeat. */
export async function pad(page, ...controls) {
  for (const control of controls) {
    await page.evaluate((control) => {
      setPad(control, 1);
      setPad(control, 0);
    }, control);
  }
}

export async function expectAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) {
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  }
  const { violations } = await page.evaluate(() => axe.run(document, { resultTypes: ['violations'] }));
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
}

/** Clicks near a box's corner at each of these delays. The browser is told the times, so a slow machine cannot part them. */
export async function clickAt(page, { x, y }, ...delays) {
  const session = await page.context().newCDPSession(page);
  const began = Date.now();
  for (const [index, delay] of delays.entries()) {
    const click = { x: x + 9, y: y + 9, button: 'left', clickCount: index + 1, timestamp: (began + delay) / 1000 };
    for (const type of ['mousePressed', 'mouseReleased'])
      await session.send('Input.dispatchMouseEvent', { type, ...click });
  }
}
