import { expect, test } from 'vitest';
import { useGames } from './page.js';

const open = useGames();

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
