import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { addMenu, bindingsOf, focused, keys, named, PAD, PAGE, pad, seen } from './helpers.js';

const open = useChromium();
const { south, east, west, north, bumper, select, up, down, right } = PAD;
const plug = (page, ...given) => page.evaluate((given) => plug(...given), given);

test('by pad alone: open, rebind, swap, remove, reset, change a setting and close', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await plug(page, 'DualSense Wireless Controller');
  await pad(page, select);
  await named(page, 'Done').waitFor();
  await pad(page, down);
  expect(await focused(page)).toBe('Jump: Cross');
  await pad(page, south, bumper, south);
  expect(await bindingsOf(page, 'jump')).toEqual(['Space', 'PadRightBumper']);
  expect(await bindingsOf(page, 'dash')).toEqual(['ShiftLeft', 'PadSouth']);

  // The button that opens the menu cannot be given away.
  await pad(page, south, select);
  expect(await focused(page)).toBe('Jump: R1');
  await pad(page, down, down, west);
  expect(await bindingsOf(page, 'fire')).toEqual(['MouseLeft', 'KeyF']);
  await pad(page, north);
  expect(await bindingsOf(page, 'fire')).toContain('PadRightTrigger');
  await pad(page, ['axis', 1], south, ['axis', 2]);
  expect(await focused(page)).toBe('Move: Right stick');

  await pad(page, bumper, down, right, right);
  expect(await page.evaluate(() => getSettings(input, 'move').deadZone)).toBe(0.3);
  await pad(page, east);
  expect(await page.evaluate(() => menu.open)).toBe(false);
  await pad(page, bumper);
  expect((await seen(page)).pressed).toEqual(['jump']);
});

test('with every binding gone, a pad still opens the menu and resets them', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await plug(page, 'Xbox');
  await page.evaluate(() => {
    for (const name of Object.keys(input.actions)) input.rebind(name, []);
  });
  await pad(page, select);
  await page.getByText('Not bound').first().waitFor();
  await pad(page, up, south, right, south, east, south);
  expect((await seen(page)).pressed).toEqual(['jump']);
});

test('a request for a control ends by itself', async () => {
  const page = await open(PAGE, {}, (page) => page.clock.install());
  await addMenu(page);
  await plug(page, 'Xbox');
  await page.evaluate(() => menu.show());
  await named(page, 'Done').waitFor();
  await pad(page, bumper, down, south);
  await page.getByText('Press a button on the gamepad.').waitFor();
  await page.clock.fastForward(10_000);
  expect(await page.getByRole('status').textContent()).toBe('Nothing is changed.');
  expect(await focused(page)).toBe('Jump: A');
});

test('a held direction repeats', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await plug(page, 'Xbox');
  await page.evaluate(() => menu.show());
  await named(page, 'Done').waitFor();
  await pad(page, bumper, bumper, down);
  await page.evaluate((right) => setPad(right, 1), right);
  await expect.poll(() => page.evaluate(() => getSettings(input, 'move').deadZone)).toBeGreaterThan(0.3);
});

test('an unknown pad sets itself up, and is known after a reload', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await plug(page, 'Odd pad', '');
  await pad(page, 0);
  await page.getByText('1 of 20').waitFor();
  const bottom = 2;
  const skip = (count) => Array(count).fill(bottom);
  // The second press of 1 is in use already, and so is the stick's axis when it springs back.
  await pad(page, bottom, 1, 1, 3, 0, 4, 5, 6, 7, ['axis', 1]);
  await page.evaluate(() => [-0.7, 0].map((value) => setPad(['axis', 1], value)));
  await page.evaluate(() => [-1, 0].map((value) => setPad(['axis', 0], value)));
  await pad(page, ...skip(3), 9, ...skip(6));
  expect(await focused(page)).toBe('Start again');
  await pad(page, 7, bottom);
  expect(await page.getByRole('status').textContent()).toBe('The gamepad is set up.');

  await page.reload();
  await addMenu(page);
  await plug(page, 'Odd pad', '');
  await pad(page, bottom, 9);
  await page.evaluate(() => setPad(['axis', 0], -1));
  expect(await seen(page)).toMatchObject({ pressed: ['jump', 'dash'], x: 0, y: 1 });
});

test('a set-up that is cancelled leaves the old mapping', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await plug(page, 'Odd pad', '');
  await page.evaluate(() =>
    loadBindings(input, '{"version":1,"actions":{},"pads":{"Odd pad":{"PadSouth":"PadButton2"}}}'),
  );
  await named(page, 'Controls').click();
  await named(page, 'Gamepad', 'tab').click();
  await named(page, 'Set up again').click();
  await pad(page, 2);
  await page.getByText('2 of 20').waitFor();
  await keys(page, 'Escape', 'Escape');
  await pad(page, 2);
  expect((await seen(page)).pressed).toEqual(['jump']);
});

test('a pad that is wrongly called standard can be set up, and the set-up taken back', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await plug(page, 'Mixed-up pad');
  await named(page, 'Controls').click();
  await named(page, 'Gamepad', 'tab').click();
  await named(page, 'Set up').click();
  await pad(page, west, north);
  await page.evaluate((north) => setPad(north, 1), north);
  await page.getByText('Nothing is changed.').waitFor();
  await page.evaluate((north) => setPad(north, 0), north);

  await named(page, 'Set up').click();
  await pad(page, west, north, ...Array(18).fill(west));
  await named(page, 'Keep').click();
  await named(page, 'Done').click();
  await pad(page, south);
  await named(page, 'Reset Mixed-up pad').waitFor();
  await pad(page, north, west);
  expect((await seen(page)).pressed).toEqual(['jump']);
  await named(page, 'Controls').click();
  await named(page, 'Gamepad', 'tab').click();
  await named(page, 'Reset Mixed-up pad').click();
  await pad(page, east, south);
  expect((await seen(page)).pressed).toEqual(['jump', 'jump']);
});

test('a switch that is on when a stick is plugged in opens no menu', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await plug(page, 'Flight stick', '', [8, 14]);
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
  expect(await page.evaluate(() => menu.open)).toBe(false);
  await pad(page, 0);
  await page.getByText('1 of 20').waitFor();
});
