import { expect, test } from 'vitest';
import { PHONE, useChromium } from '../support/chromium.js';
import { keys, PAD, PAGE, pad, seen } from './helpers.js';

const open = useChromium();

async function openPrompts(context, prepare) {
  const page = await open(PAGE, context, prepare);
  await page.evaluate(() => {
    main.append(actionPrompt(start(), 'jump', { text: 'Press {control} to jump' }), actionPrompt(input, 'move'));
    main.append(actionPrompt(input, 'move', { direction: 'up' }));
  });
  return page;
}

async function labels(page) {
  await seen(page);
  return page.getByRole('img').evaluateAll((images) => images.map((image) => image.ariaLabel));
}

const withLayoutMap = (entries) => (page) =>
  page.addInitScript((entries) => {
    navigator.keyboard.getLayoutMap = () => (entries ? Promise.resolve(new Map(entries)) : Promise.reject(new Error()));
  }, entries);

test('a prompt follows the last device and any rebind', async () => {
  const page = await openPrompts({}, withLayoutMap([]));
  expect(await labels(page)).toEqual(['Space', 'W, A, S, D', 'W']);
  expect(await page.locator('tickwise-prompt').first().ariaSnapshot()).toBe(
    '- text: Press\n- img "Space"\n- text: to jump',
  );

  for (const [name, label] of [
    ['Xbox Wireless Controller', 'A'],
    ['Pro Controller', 'B'],
  ]) {
    await page.evaluate((name) => plug(name), name);
    await pad(page, PAD.north);
    expect(await labels(page)).toEqual([label, 'Left stick', 'Left stick']);
  }
  await page.evaluate(() => {
    input.rebind('move', [DPAD]);
    input.rebind('jump', ['Control+KeyJ']);
  });
  expect(await labels(page)).toEqual(['Ctrl + J', 'D-pad', 'D-pad up']);
  await page.evaluate(() => resetBindings(input, 'move') ?? input.rebind('jump', []));
  await keys(page, 'KeyP');
  expect(await labels(page)).toEqual(['Not bound', 'W, A, S, D', 'W']);
});

test('on a phone it names the on-screen control, or the touch that is bound', async () => {
  const page = await openPrompts(PHONE);
  expect(await labels(page)).toEqual(['Jump', 'Move', 'Move up']);
  await page.evaluate(() => input.rebind('jump', ['Space', 'SwipeUp']));
  expect((await labels(page))[0]).toBe('Swipe up');
});

test("keys are named by the browser's layout map", async () => {
  const page = await openPrompts({}, withLayoutMap(Object.entries({ KeyW: ',', KeyA: 'a', KeyS: 'o', KeyD: 'e' })));
  expect((await labels(page))[1]).toBe(',, A, O, E');
});

test('with no layout map, one key of an AZERTY keyboard teaches its neighbours', async () => {
  const page = await openPrompts({}, withLayoutMap(undefined));
  const type = (init) => page.evaluate((init) => dispatchEvent(new KeyboardEvent('keydown', init)), init);
  await type({ code: 'KeyS', key: 'ß', altKey: true });
  await type({ code: 'KeyD', key: 'Process' });
  await type({ code: 'KeyW', key: 'z' });
  expect((await labels(page))[1]).toBe('Z, Q, S, D');
});
