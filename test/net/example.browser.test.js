import axe from 'axe-core';
import { expect, test } from 'vitest';
import { fingers, useGames } from '../examples/page.js';
import { PHONE } from '../support/chromium.js';

const open = useGames();
const counters = (page, seat) => page.locator(`.kicks-${seat}`).allInnerTexts();

test('both peers confirm every kick, through loss and a cut line', async () => {
  const { page, press, pass } = await open('/examples/rollback/', { viewport: { width: 1280, height: 720 } });
  await page.keyboard.press('ArrowUp');
  expect(await page.getByLabel('A bot plays Orange').isChecked()).toBe(false);
  await page.getByLabel('Loss').fill('30');
  expect(await page.locator('#loss + span').innerText()).toBe('30%');
  await page.getByRole('button', { name: 'Cut the line' }).click();
  for (let taps = 0; taps < 10; taps++) await press('Space', 'Enter', 'Space');
  await pass(300);
  expect(await counters(page, 0)).toEqual(['0 of 20', '0 of 20']);
  await page.getByLabel('Loss').fill('0');
  await pass(2000);
  expect([await counters(page, 0), await counters(page, 1)]).toEqual([
    ['20 of 20', '20 of 20'],
    ['10 of 10', '10 of 10'],
  ]);
  expect(Number(await page.locator('.waited').first().innerText())).toBeGreaterThan(60);
  expect(await page.getByRole('alert').innerText()).toBe('');

  // axe-core waits on timers.
  await page.clock.resume();
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ exclude: ["tickwise-inspector"] })');
  expect(violations.map(({ id }) => id)).toEqual([]);
});

test('each side can reload and keeps the score, and a spectator sees the match', async () => {
  const { page, press, pass } = await open('/examples/rollback/', { viewport: { width: 1280, height: 720 } });
  await page.getByLabel('A bot plays Orange').click();
  await page.getByRole('button', { name: 'Watch the match' }).click();
  for (const [round, side] of ['Teal', 'Orange'].entries()) {
    await pass(500);
    await press('Space', 'Space');
    await pass(1000);
    await page.getByRole('button', { name: `Reload ${side}` }).click();
    await pass(4000);
    expect(await counters(page, 0)).toEqual(Array(2).fill(`${2 * round + 2} of ${2 * round + 2}`));
  }
  // Until it has the world, the spectator's picture has a notice in this yellow.
  const hasNotice = await page.evaluate(() => {
    const canvas = document.querySelector('#spectator');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, at) => at % 4 === 0 && red === 0xfc && data[at + 1] === 0xd3 && data[at + 2] === 0x4d);
  });
  expect([hasNotice, await page.getByRole('alert').innerText()]).toEqual([false, '']);
});

test('on a phone, a thumb kicks and the bot plays', async () => {
  const { page, pass } = await open('/examples/rollback/', PHONE);
  const { touch, pointOn } = await fingers(page);
  await touch(await pointOn('tickwise-touch [part~=button]'));
  await touch();
  await pass(1500);
  expect(await counters(page, 0)).toEqual(['1 of 1', '1 of 1']);
  expect(await counters(page, 1)).not.toContain('0 of 0');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
});
