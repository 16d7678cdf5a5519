import axe from 'axe-core';
import { expect, test } from 'vitest';
import { useGames } from './page.js';

const open = useGames();

test.each([
  ['lane-dodger', 'start'],
  ['blocks', 'confirm'],
  ['platformer', 'jump'],
])('%s is accessible, and its inspector shows a press of %s', async (name, action) => {
  const { page, press, pass } = await open(`/examples/${name}/`);
  const inspector = page.locator('tickwise-inspector');
  await inspector.getByText('Inspector').click();
  await press('Space');
  await pass(300);
  await inspector.getByText(`${action}: delivered`).waitFor();

  // axe-core waits on timers.
  await page.clock.resume();
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ exclude: ["tickwise-inspector"] })');
  expect(violations.map(({ id }) => id)).toEqual([]);
});
