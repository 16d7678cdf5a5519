// The events here come from the X server, as a real keyboard's and mouse's do.
import { afterAll, beforeAll, describe, expect, inject, test, vi } from 'vitest';
import { LAUNCHERS } from '../support/windowed.js';
import { startDisplay } from '../support/x11.js';
import { CASES, expectToPass } from './cases/index.js';

describe.for(Object.keys(LAUNCHERS))('%s', (name) => {
  let display;
  let page;
  let window;
  const xdotool = (...words) => display.xdotool(...words);
  const seen = () => expect.poll(() => page.evaluate(() => game.seen));
  const waitFor = (condition) => vi.waitUntil(() => page.evaluate(condition), { timeout: 30_000 });

  async function focus() {
    await xdotool('windowfocus', window);
    await waitFor(() => document.hasFocus());
  }

  /** Starts a game with these buttons, and with `end` on the End key. */
  const start = (buttons) =>
    page.evaluate((buttons) => {
      globalThis.game?.loop.stop();
      globalThis.game?.input.dispose();
      document.activeElement.blur();
      play({ ...buttons, notches: tw.motion(['Wheel']), end: ['End'] }, { tickRate: 120 });
    }, buttons);

  /** The totals, once every event sent so far has been through the game. */
  async function totals() {
    await xdotool('key End');
    await seen().toMatchObject({ end: { presses: 1, down: false } });
    return page.evaluate(() => game.read());
  }

  beforeAll(async () => {
    display = await startDisplay();
    page = await LAUNCHERS[name](display.name);
    await page.goto(`${inject('origin')}/test/dom/page.html`);
    await waitFor(() => globalThis.play !== undefined);
    await page.evaluate(() => {
      canvas.style.cssText = 'width: 100%; height: 80vh';
      canvas.addEventListener('pointermove', () => canvas.classList.add('hovered'));
    });
    window = await vi.waitFor(
      () =>
        xdotool(
          'search --onlyvisible --limit 1 --name',
          name === 'WebKit' ? 'TickwiseTest|MiniBrowser' : 'TickwiseTest',
        ),
      { timeout: 60_000 },
    );
    await xdotool(`windowmove ${window} 0 0 windowsize ${window} 800 700 windowfocus ${window}`);
    await vi.waitFor(
      async () => {
        await xdotool(`mousemove --window ${window} 290 290 mousemove --window ${window} 300 300 click 1`);
        expect(await page.evaluate(() => canvas.matches('.hovered') && document.hasFocus())).toBe(true);
      },
      { timeout: 60_000, interval: 200 },
    );
  });
  afterAll(async () => {
    await page?.close().catch(() => {});
    await display?.close();
  });

  test('every tap counts, however short', async () => {
    await start({ a: ['KeyA'] });
    await xdotool('key --delay 8 --repeat 30 a');
    await seen().toMatchObject({ a: { presses: 30, releases: 30 } });
    expect((await totals()).a).toEqual({ presses: 30, releases: 30, cancels: 0, down: false });
  });

  test('auto-repeat is no press, and a bound Space does not scroll', async () => {
    await start({ a: ['Space'] });
    await page.evaluate(() => addEventListener('keydown', () => (game.keydowns = (game.keydowns ?? 0) + 1)));
    await xdotool('keydown space');
    await waitFor(() => game.keydowns > 3);
    await xdotool('keyup space');
    expect((await totals()).a).toEqual({ presses: 1, releases: 1, cancels: 0, down: false });
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test('a text field keeps its letters', async () => {
    await start({ a: ['KeyA'] });
    await page.evaluate(() => document.querySelector('input').focus());
    await xdotool('type aha');
    await waitFor(() => document.querySelector('input').value === 'aha');
    await page.evaluate(() => document.activeElement.blur());
    expect((await totals()).a.presses).toBe(0);
  });

  test('a button reached by keyboard is pressed once, and then Space plays', async () => {
    await start({ a: ['Space'] });
    await page.evaluate(() => {
      game.clicks = 0;
      document.querySelector('button').onclick = () => game.clicks++;
      document.querySelector('input').focus();
    });
    await xdotool('key Tab space');
    await waitFor(() => game.clicks);
    await xdotool('key space space');
    expect((await totals()).a.presses).toBe(2);
    expect(await page.evaluate(() => game.clicks)).toBe(1);
  });

  test('chorded mouse buttons', async () => {
    await start({ left: ['MouseLeft'], middle: ['MouseMiddle'], right: ['MouseRight'] });
    await xdotool('mousedown 1 mousedown 3');
    await seen().toMatchObject({ left: { down: true }, right: { down: true } });
    await xdotool('mouseup 1');
    await seen().toMatchObject({ left: { down: false }, right: { down: true } });
    await xdotool('mousedown 2 mouseup 3 mouseup 2');
    const once = { presses: 1, releases: 1, cancels: 0, down: false };
    await seen().toMatchObject({ left: once, middle: once, right: once });
  });

  test('a wheel notch is one press and one unit of motion', async () => {
    await start({ down: ['WheelDown'], up: ['WheelUp'] });
    for (const presses of [1, 2, 3]) {
      await xdotool('click 5');
      await seen().toMatchObject({ down: { presses } });
    }
    await xdotool('click 4');
    await seen().toMatchObject({ down: { presses: 3 }, up: { presses: 1 }, notches: { x: 0, y: 2 } });
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test('the Enter that sends a chat line does not open the chat again as it repeats', async () => {
    await start({ chat: ['Enter'] });
    await page.evaluate(() => {
      const field = document.querySelector('input');
      field.onkeydown = () => field.blur();
      field.addEventListener('blur', () => (field.onkeydown = null), { once: true });
      field.focus();
      addEventListener('keydown', () => (game.keydowns = (game.keydowns ?? 0) + 1));
    });
    await xdotool('keydown Return');
    await waitFor(() => game.keydowns > 3);
    await xdotool('keyup Return key Return');
    expect((await totals()).chat).toEqual({ presses: 1, releases: 1, cancels: 0, down: false });
  });

  // These keys take the focus from the page in WebKit's test browser, prevented or not.
  test.skipIf(name === 'WebKit')(
    'bound keys start no shortcut and open no menu under a bound Control or Alt',
    async () => {
      await start({ crouch: ['ControlLeft'], walk: ['AltLeft'], a: ['KeyS', 'KeyD', 'KeyF', 'Minus'] });
      const zoom = await page.evaluate(() => devicePixelRatio);
      await xdotool('keydown Control_L key s d f minus keyup Control_L key Alt_L keydown Alt_L key d f keyup Alt_L');
      expect(await totals()).toMatchObject({ crouch: { presses: 1, cancels: 0 }, a: { presses: 6, cancels: 0 } });
      expect(await page.evaluate(() => [document.hasFocus(), devicePixelRatio])).toEqual([true, zoom]);
    },
  );

  test('each Shift is a press of its own', async () => {
    await start({ left: ['ShiftLeft'], right: ['ShiftRight'] });
    await xdotool('keydown 50 keydown 62 keyup 50 keyup 62');
    expect(await totals()).toMatchObject({ left: { presses: 1, down: false }, right: { presses: 1, down: false } });
  });

  test('no key sticks after Shift and a right click', async () => {
    await start({ a: ['KeyW'], aim: ['MouseRight'] });
    await xdotool('keydown w keydown Shift_L');
    await seen().toMatchObject({ a: { down: true } });
    await xdotool('click 3');
    await seen().toMatchObject({ aim: { presses: 1, down: false } });
    await xdotool('keyup Shift_L keyup w');
    // Only Firefox opens its menu, which takes keys until Escape closes it.
    await seen().toMatchObject({ a: { presses: 1, cancels: +(name === 'Firefox'), down: false } });
    await vi.waitFor(
      async () => {
        await xdotool('sleep 0.2 key Escape sleep 0.1 key End');
        expect(await page.evaluate(() => game.seen.end.presses)).toBeGreaterThan(0);
      },
      { timeout: 30_000 },
    );
  });

  test('lost focus cancels a key, and its next press counts', async () => {
    await start({ a: ['KeyA'] });
    await xdotool('keydown a');
    await seen().toMatchObject({ a: { down: true } });
    await xdotool('mousemove 990 790 windowfocus', await xdotool('search --maxdepth 0 --name .*'));
    await seen().toMatchObject({ a: { presses: 1, cancels: 1, down: false } });
    await xdotool('keyup a');
    await focus();
    await xdotool('key a');
    expect((await totals()).a).toEqual({ presses: 2, releases: 2, cancels: 1, down: false });
  });

  test("keys come back when an advert's frame takes the focus and is removed", async () => {
    await start({ a: ['KeyA'] });
    await page.evaluate(() => {
      globalThis.advert = document.body.appendChild(document.createElement('iframe'));
      advert.contentWindow.focus();
    });
    await waitFor(() => document.activeElement === advert);
    await page.evaluate(() => advert.remove());
    await xdotool('key a');
    expect(await totals()).toMatchObject({ a: { presses: 1 } });
  });

  test('the synthetic fault cases', async () => {
    const results = await page.evaluate((cases) => cases.map(playCase), CASES);
    for (const [index, checks] of results.entries()) expectToPass(checks, CASES[index].name);
  });
});
