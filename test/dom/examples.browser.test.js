import { describe, expect, test } from 'vitest';
import { findProgram } from '../../scripts/programs.js';
import { PHONE, useChromium } from '../support/chromium.js';

// Under a pointer lock the headless shell floods the page with mouse moves, until no frame runs.
const open = useChromium([], findProgram('chromium'));

/** Opens an example, with what its main.ts exports as `main` in the page. */
async function openExample(name, query = '', options = {}) {
  const page = await open(`/examples/${name}/${query}`, options);
  await page.evaluate(`import('./main.ts').then((main) => { window.main = main; })`);
  return page;
}

describe('Look', () => {
  test('the locking click does not fire, and the camera shows all motion before a tick takes it', async () => {
    const page = await openExample('look', '?rate=15');
    await page.click('canvas');
    await page.waitForSelector('#start', { state: 'hidden' });
    await page.mouse.down();
    await page.mouse.up();
    await page.waitForFunction(() => main.game.shots);
    expect(await page.evaluate(() => main.game.shots)).toBe(1);

    const frames = await page.evaluate(async () => {
      const frames = [];
      await new Promise(requestAnimationFrame);
      const start = main.camera.yaw;
      // Goes on, within reason, until some frame has owed no tick, which is when only the pending motion can turn the camera.
      while (frames.length < (frames.some(({ ahead }) => ahead) ? 12 : 100)) {
        document
          .querySelector('canvas')
          .dispatchEvent(new PointerEvent('pointermove', { movementX: 10, pointerType: 'mouse' }));
        await new Promise(requestAnimationFrame);
        frames.push({
          pixels: Math.round((main.camera.yaw - start) / 0.0022),
          ahead: main.camera.yaw > main.game.pose.yaw,
        });
      }
      return frames;
    });
    expect(frames.map(({ pixels }) => pixels)).toEqual(frames.map((_, index) => 10 * (index + 1)));
    const sent = await page.textContent('#sent');
    await expect.poll(() => page.textContent('#summed')).toBe(sent);
  });
});

describe('Arena', () => {
  const fighters = (page) => expect.poll(() => page.evaluate(() => main.game.fighters));

  test('four players join, move apart, lose a pad and leave', async () => {
    const page = await openExample('arena');
    await page.evaluate(
      `import('/test/dom/fake-pads.js').then(({ fakePads }) => { window.setPads = fakePads(window); })`,
    );
    await page.keyboard.press('Space');
    await page.keyboard.press('Enter');
    // One at a time, since pads that do the same on one poll are taken for one pad listed twice.
    for (const presser of ['A', 'B', 'C']) {
      const pads = ['A', 'B', 'C'].map((id) => ({ id, buttons: { 0: +(id === presser) } }));
      await page.evaluate((pads) => setPads(pads), pads);
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    }
    await page.keyboard.down('ArrowUp');
    await page.waitForFunction(() => main.game.fighters[1].y < -20);
    await page.keyboard.up('ArrowUp');
    await fighters(page).toMatchObject([{ x: -190 }, {}, { y: -190 }, { y: 190 }]);

    await page.evaluate(() => setPads([null, { id: 'B' }]));
    expect(await page.locator('.note').allTextContents()).toEqual(['keyboard', 'keyboard', 'Reconnect your pad', 'B']);
    await page.getByRole('button', { name: 'Resume' }).click();
    await page.keyboard.press('q');
    await fighters(page).toMatchObject([{ seat: 1 }, { seat: 2 }, { seat: 3 }]);
  });

  test('a finger joins, and dashes by the on-screen button', async () => {
    const page = await openExample('arena', '', PHONE);
    await page.tap('canvas');
    await page.tap('[part~=button][data-action=dash]');
    await page.waitForFunction(() => main.game.fighters[0].x > -150);
    await fighters(page).toHaveLength(1);
  });
});
