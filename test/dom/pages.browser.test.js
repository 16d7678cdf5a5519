import { describe, expect, test } from 'vitest';
import { read, useTestPage } from './open-page.js';

useTestPage();

describe('where a game can live', () => {
  test('in a frame of another origin that may not read pads, a click brings the keyboard', async ({ page }) => {
    const address = page.url().replace('127.0.0.1', 'localhost');
    await page.evaluate(async (address) => {
      canvas.outerHTML = `<iframe src="${address}" allow="gamepad 'none'" width=500 height=400></iframe>`;
      document.querySelector('input').focus();
      await new Promise((resolve) => document.querySelector('iframe').addEventListener('load', resolve));
    }, address);
    const frame = await (await page.$('iframe')).contentFrame();
    await frame.evaluate(() => {
      canvas.addEventListener('pointerdown', (event) => event.preventDefault());
      mount({ jump: ['Space', 'PadSouth'], fire: ['MouseLeft'] });
    });
    await frame.click('canvas');
    await frame.waitForFunction(() => document.hasFocus());
    await page.keyboard.down('Space');
    await expect.poll(() => read(frame)).toMatchObject({ jump: { down: true }, fire: { presses: 1 } });
    await page.click('input');
    await expect.poll(() => read(frame)).toMatchObject({ jump: { presses: 1, cancels: 1 } });
  });

  test("on an element of another window, with stamps by this window's clock", async ({ page }) => {
    const pressed = await page.evaluate(() => {
      const frame = document.body.appendChild(document.createElement('iframe')).contentWindow;
      const { input } = mount({ a: ['KeyA'] }, { source: tw.browser(frame.document.body) });
      const before = performance.now();
      frame.dispatchEvent(new frame.KeyboardEvent('keydown', { code: 'KeyA' }));
      return [before - 5, performance.now() + 5].map((until) => input.tick(until) && input.actions.a.pressed);
    });
    expect(pressed).toEqual([false, true]);
  });

  test.for(['open', 'closed'])('in a shadow root that is %s, beside a field', async (mode, { page }) => {
    await page.evaluate((mode) => {
      window.field = document.querySelector('input');
      const host = document.createElement('div');
      document.body.prepend(host);
      host.attachShadow({ mode }).append(canvas, field);
      mount({ a: ['KeyA'], fire: ['MouseLeft'], at: tw.pointer() });
      field.focus();
    }, mode);
    await page.keyboard.type('aa');
    await page.mouse.click(150, 75);
    await page.keyboard.press('a');
    expect(await read(page)).toMatchObject({ a: { presses: 1 }, fire: { presses: 1, releases: 1 }, at: { x: 0.5 } });
    expect(await page.evaluate(() => field.value)).toBe('aa');
  });

  test('two games get their own clicks, and their own keys if they ask', async ({ page }) => {
    await page.evaluate(() => {
      canvas.tabIndex = 0;
      canvas.after(canvas.cloneNode());
      window.games = [...document.querySelectorAll('canvas')].map((element) =>
        mount({ a: ['KeyA', 'MouseLeft'] }, { source: tw.browser(element, { keys: 'element' }) }),
      );
    });
    const presses = () => page.evaluate(() => games.map((game) => game.read().a.presses));
    await page.mouse.click(50, 50);
    await page.keyboard.press('a');
    expect(await presses()).toEqual([2, 0]);
    await page.evaluate(() => games[0].input.dispose());
    await page.mouse.click(50, 350);
    await page.keyboard.type('aa');
    expect(await presses()).toEqual([2, 3]);
  });
});

describe("the page's buttons", () => {
  const countClicks = (page) =>
    page.evaluate(() => {
      window.clicks = 0;
      document.querySelector('button').onclick = () => {
        clicks++;
        window.game ?? mount({ jump: ['Space', 'Enter'], walk: ['KeyD'] });
      };
    });
  const counts = (page) => page.evaluate(() => ({ clicks, jumps: game.read().jump.presses }));
  const press = async (page, keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };

  test('a clicked Start button keeps the focus and not the keys', async ({ page }) => {
    await countClicks(page);
    await page.click('button');
    await press(page, 'Space Enter');
    await page.click('button');
    await page.evaluate(() => {
      dispatchEvent(new Event('blur'));
      document.activeElement.dispatchEvent(new Event('focusin', { bubbles: true }));
    });
    await press(page, 'Space');
    expect(await counts(page)).toEqual({ clicks: 2, jumps: 3 });
  });

  test('a keyboard user presses it once for each visit', async ({ page }) => {
    await countClicks(page);
    await press(page, 'Tab Tab Enter Space Enter');
    expect(await counts(page)).toEqual({ clicks: 1, jumps: 2 });
    await press(page, 'Shift+Tab Tab Space Space');
    expect(await counts(page)).toEqual({ clicks: 2, jumps: 3 });
    await press(page, 'Shift+Tab Tab d Space');
    expect(await counts(page), 'playing on leaves the button behind').toEqual({ clicks: 2, jumps: 4 });
  });

  test('a toggle can be worked again and again', async ({ page }) => {
    await page.evaluate(() => {
      document.querySelector('button').ariaPressed = 'false';
      mount({ jump: ['Space', 'Enter'] });
    });
    await countClicks(page);
    await press(page, 'Tab Tab Space Space Enter');
    expect(await counts(page)).toEqual({ clicks: 3, jumps: 0 });
  });
});

test('1,000 mounts leave no listener, timer or style', async ({ page }) => {
  const cdp = await page.context().newCDPSession(page);
  async function countListeners() {
    let count = 0;
    for (const expression of ['window', 'document', 'canvas']) {
      const { objectId } = (await cdp.send('Runtime.evaluate', { expression })).result;
      count += (await cdp.send('DOMDebugger.getEventListeners', { objectId })).listeners.length;
    }
    return count;
  }
  await page.evaluate(() => {
    window.setPads = fakePads(window);
    setPads([{}]);
    window.shared = tw.browser(canvas);
  });
  const before = await countListeners();
  const result = await page.evaluate(async () => {
    let ticks = 0;
    let styled = 0;
    for (let i = 0; i < 500; i++) {
      const games = [shared, tw.browser(canvas)].map((source) => mount({ a: ['Touch', 'PadSouth'] }, { source }));
      const loop = tw.run(games[0].input, { tick: () => ticks++, render: () => ticks++ });
      const lock = tw.pointerLock(shared);
      lock.dispose();
      loop.stop();
      games[i % 2].input.dispose();
      styled += canvas.style.touchAction === 'none';
      games[1 - (i % 2)].input.dispose();
    }
    setPads.polls = 0;
    let frames = 0;
    await until(() => frames++ > 4);
    return { ticks, styled, polls: setPads.polls, html: canvas.outerHTML, devices: shared.devices.length };
  });
  expect(result).toEqual({ ticks: 0, styled: 500, polls: 0, html: '<canvas></canvas>', devices: 4 });
  expect(await countListeners()).toBe(before);
});

test('mistakes are named', async ({ page }) => {
  const messages = await page.evaluate(() =>
    [
      () => tw.browser(null),
      () => tw.browser(canvas, { pollrate: 1 }),
      () => tw.run([], { tick() {}, draw() {} }),
      () => tw.pointerLock(tw.manual()),
      () => tw.joinOnPress(tw.manual(), { controls: ['Spacebar'], players: [], create() {} }),
    ].map(refusal),
  );
  expect(messages).toEqual(
    ['element: null', '"pollRate"?', '"draw"', 'browser()', '"Space"?'].map((text) => expect.stringContaining(text)),
  );
});
