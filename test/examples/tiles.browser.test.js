import { expect, test } from 'vitest';
import { fingersOf } from '../dom/fingers.js';
import { PHONE, useChromium } from '../support/chromium.js';

const open = useChromium();
const cellsOf = (page) => page.locator('.tiles li').allTextContents();

async function start(options) {
  const page = await open('/examples/tiles/?seed=3', options);
  await page.locator('tickwise-prompt').first().waitFor();
  /** Does something that changes the board, and gives the new board. */
  async function after(act) {
    const before = await cellsOf(page);
    await act();
    await expect.poll(() => cellsOf(page)).not.toEqual(before);
    return cellsOf(page);
  }
  return { page, after, first: await cellsOf(page) };
}

test('keys and a pad slide, undo and replay, also after a rebind', async () => {
  const { page, after, first } = await start();
  const slid = await after(() => page.keyboard.press('ArrowLeft'));
  await page.evaluate(
    `import('/test/dom/fake-pads.js').then(({ fakePads }) => void (window.setPads = fakePads(window)))`,
  );
  const flicked = await after(() => page.evaluate(() => setPads([{ axes: [0.58, 0.8] }])));
  await page.evaluate(() => setPads([]));

  await page.getByRole('button', { name: 'Controls' }).click();
  await page.getByRole('tab', { name: 'Keyboard' }).click();
  await page.getByRole('button', { name: 'Undo: Z', exact: true }).click();
  await page.getByText('Press a key.').waitFor();
  await page.keyboard.press('KeyU');
  await page.getByRole('button', { name: 'Done' }).click();
  expect(await after(() => page.keyboard.press('KeyU'))).toEqual(slid);

  await page.evaluate(() => {
    window.shown = [];
    const note = () => shown.push([...document.querySelectorAll('.tiles li')].map((cell) => cell.textContent));
    new MutationObserver(note).observe(document.querySelector('.tiles ol'), { childList: true });
  });
  await page.keyboard.press('KeyP');
  await expect.poll(() => page.evaluate(() => shown)).toEqual([first, slid, flicked, slid]);
});

test('a phone swipes, and undoes by an on-screen button', async () => {
  const { page, after, first } = await start(PHONE);
  const touch = await fingersOf(page);
  await after(async () => {
    await touch('Start', [0, 300, 250]);
    await touch('Move', [0, 100, 260]);
    await touch('End');
  });
  expect(await after(() => page.locator('tickwise-touch').getByText('Undo').tap({ force: true }))).toEqual(first);
});
