import { expect, test } from 'vitest';
import { PHONE, useChromium } from '../support/chromium.js';
import { keys, PAD, PAGE, pad } from './helpers.js';

const open = useChromium();

const USES = {
  keyboard: (page) => keys(page, 'KeyA'),
  pad: (page) => pad(page, PAD.south),
  touch: (page) => page.locator('main').tap(),
};

test.each(Object.keys(USES))('scenes that each call browser() remember that the %s was used last', async (kind) => {
  const page = await open(PAGE, PHONE);
  await page.evaluate(() => [plug('Xbox'), plug('Xbox'), start()]);
  await USES[kind](page);
  const devices = await page.evaluate(() =>
    [true, false, true].map((endsFirst) => {
      const old = input;
      if (endsFirst) old.dispose();
      const { lastDevice } = start('plain', { source: browser(main) });
      old.dispose();
      return { ...lastDevice };
    }),
  );
  expect(devices).toMatchObject(Array(3).fill({ kind, connected: true, ...(kind === 'pad' && { index: 1 }) }));
});

test('a key conflicts with an input on another source of the same element, while that lasts', async () => {
  const page = await open(PAGE);
  const counts = await page.evaluate(() => {
    const quitOn = (element) => createInput({ quit: button(['KeyQ']) }, { source: browser(element) });
    const count = () => findConflicts(input).length;
    start().rebind('jump', ['KeyQ']);
    quitOn(document.body);
    const otherGame = count();
    const system = quitOn(main);
    const sameGame = count();
    system.dispose();
    return [otherGame, sameGame, count()];
  });
  expect(counts).toEqual([0, 1, 0]);
});
