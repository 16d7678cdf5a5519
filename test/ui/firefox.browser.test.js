import { expect, test } from 'vitest';
import { useFirefox } from '../support/firefox.js';
import { addMenu, focused, keys, PAGE, seen } from './helpers.js';

const open = useFirefox();

test('in Firefox, by keyboard alone: bind Space and Enter, which also work the menu', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await keys(page, 'Escape');
  await expect.poll(() => focused(page)).toBe('Keyboard');
  await keys(page, 'ArrowDown', ' ', 'Enter');
  // WebDriver's Enter is the one on the number pad.
  expect(await focused(page)).toBe('Jump: Num Enter');
  await keys(page, 'ArrowDown', 'Enter', ' ');
  expect(await focused(page)).toBe('Dash: Space');
  await keys(page, 'Enter', 'Escape');
  expect(await page.evaluate(() => menu.open)).toBe(true);
  await keys(page, 'Escape');
  await expect.poll(() => page.evaluate(() => menu.open)).toBe(false);
  await keys(page, 'Enter');
  expect((await seen(page)).pressed).toEqual(['jump']);
});
