import { expect, test } from 'vitest';
import { read, useTestPage } from './open-page.js';

useTestPage();

test('Control is a game key only while its action is active', async ({ page }) => {
  await page.evaluate(() => {
    mount({ crouch: tw.button(['ControlLeft'], { context: 'play' }), back: ['KeyS'] }, { contexts: ['play'] });
    window.prevented = [];
    addEventListener('keydown', (event) => event.code === 'KeyS' && prevented.push(event.defaultPrevented));
  });
  await page.keyboard.down('ControlLeft');
  await page.keyboard.press('s');
  await page.evaluate(() => game.input.setContexts([]));
  await page.keyboard.press('s');
  expect(await page.evaluate(() => prevented)).toEqual([true, false]);
});

test('an axis picks up a key that went down in a field, and a button does not', async ({ page }) => {
  await page.evaluate(() => mount({ walk: tw.axis([{ negative: ['KeyA'], positive: ['KeyD'] }]), dash: ['KeyD'] }));
  await page.focus('input');
  await page.keyboard.down('d');
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.down('d');
  expect(await read(page)).toMatchObject({ walk: { x: 1 }, dash: { presses: 0, down: false } });
  await page.keyboard.up('d');
  expect((await read(page)).walk.x).toBe(0);
});
