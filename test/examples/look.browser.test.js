import { expect, test } from 'vitest';
import { RADIANS_PER_PIXEL } from '../../examples/look/sim.ts';
import { findProgram } from '../../scripts/programs.js';
import { fingersOf } from '../dom/fingers.js';
import { useGames } from './page.js';

// Under a pointer lock the headless shell floods the page with mouse moves, until no frame runs.
const open = useGames(findProgram('chromium'));

test('the invitation outlasts a key, and the inspector lists that key on the first screen', async () => {
  const { page, press, pass } = await open('/examples/look/', { viewport: { width: 1000, height: 600 } });
  await page.locator('tickwise-inspector summary').click();
  await press('Space');
  await pass(300);
  expect(await page.getByText('Click to look around').filter({ visible: true }).count()).toBe(1);
  const { y, height } = await page.getByText('fire: delivered').boundingBox();
  expect(y + height).toBeLessThan(600);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('the totals agree under a changed sensitivity, which the page names', async () => {
  const { page, pass, reload } = await open('/examples/look/');
  const stored = { version: 1, actions: { look: { settings: { sensitivity: 1.5, invertX: true } } } };
  await page.evaluate((stored) => localStorage.setItem('look-bindings', JSON.stringify(stored)), stored);
  await reload();
  await page.locator('canvas').first().click();
  await expect.poll(() => page.evaluate(() => !!document.pointerLockElement)).toBe(true);
  await page.evaluate(() => {
    const move = new PointerEvent('pointermove', { movementX: 1000, pointerType: 'mouse' });
    document.querySelector('canvas').dispatchEvent(move);
  });
  await pass();
  const sent = await page.textContent('#sent');
  expect(sent).not.toBe('0 px');
  expect(await page.textContent('#summed')).toBe(sent);
  expect(await page.textContent('#scale')).toBe(' × -1.5');
});

test("a finger turns twice as fast as a mouse, under the player's sensitivity, and a free mouse not at all", async () => {
  const { page, game, pass, reload } = await open('/examples/look/', { hasTouch: true });
  // Version 0.2.0 had an action of its own for a finger.
  const actions = { drag: { settings: { invertY: true } }, look: { settings: { sensitivity: 1.5 } } };
  await page.evaluate((stored) => localStorage.setItem('look-bindings', JSON.stringify(stored)), {
    version: 1,
    actions,
  });
  await reload();
  await page.mouse.move(100, 200);
  await page.mouse.move(300, 200, { steps: 3 });
  const touch = await fingersOf(page);
  await touch('Start', [0, 300, 200]);
  await touch('Move', [0, 400, 200]);
  await touch('End');
  await expect
    .poll(() =>
      pass()
        .then(game)
        .then(({ pose }) => pose.yaw / RADIANS_PER_PIXEL),
    )
    .toBeCloseTo(300, 0);
});
