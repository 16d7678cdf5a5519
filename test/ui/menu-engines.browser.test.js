// The core of the menu, navigate() and the on-screen controls in the other two engines, with keys and clicks from the X server.
import { afterAll, beforeAll, beforeEach, describe, expect, inject, test, vi } from 'vitest';
import { LAUNCHERS } from '../support/windowed.js';
import { startDisplay } from '../support/x11.js';
import { bindingsOf, focused, PAD, PAGE, pad, seen } from './helpers.js';

const { south, east, bumper, select, down, right } = PAD;

describe.for(['Firefox', 'WebKit'])('%s', (name) => {
  let display;
  let page;
  const waitFor = (condition) => vi.waitUntil(() => page.evaluate(condition), { timeout: 30_000 });
  const expectFocus = (label) => expect.poll(() => focused(page)).toBe(label);

  /** Returns once the page has had every key. */
  async function keys(names) {
    await page.evaluate(() => lifted.splice(0));
    await display.xdotool('key', names);
    await expect.poll(() => page.evaluate(() => lifted.length)).toBe(names.split(' ').length);
  }

  /** The middle of a part of the element under test, on the screen. */
  function placeOf(selector) {
    return page.evaluate((selector) => {
      const { left, top, width, height } = menu.shadowRoot.querySelector(selector).getBoundingClientRect();
      return { x: Math.round(corner.x + left + width / 2), y: Math.round(corner.y + top + height / 2) };
    }, selector);
  }

  async function click(selector, button) {
    const { x, y } = await placeOf(selector);
    await display.xdotool(`mousemove ${x} ${y} click ${button}`);
  }

  beforeAll(async () => {
    display = await startDisplay();
    page = await LAUNCHERS[name](display.name);
    await page.goto(inject('origin') + PAGE);
    await waitFor(() => 'start' in window);
    await page.evaluate(() => {
      window.lifted = [];
      addEventListener('keyup', ({ code }) => lifted.push(code), true);
      main.addEventListener('click', ({ clientX, clientY }) => {
        // Only the click that sets the window up is known to be at this place on the screen.
        if (!window.menu) window.corner = { x: 700 - clientX, y: 500 - clientY };
      });
      // A capture waits for ten seconds, and a busy machine may take longer.
      const { setTimeout } = window;
      window.setTimeout = (run, delay) => delay !== 10_000 && setTimeout(run, delay);
    });
    const search = () =>
      display.xdotool(
        'search --onlyvisible --limit 1 --name',
        name === 'WebKit' ? 'Tickwise.UI|MiniBrowser' : 'Tickwise.UI',
      );
    const id = await vi.waitFor(search, { timeout: 60_000 });
    await display.xdotool(`windowmove ${id} 0 0 windowsize ${id} 1000 800 windowfocus ${id}`);
    await vi.waitFor(
      async () => {
        await display.xdotool('mousemove 690 490 mousemove 700 500 click 1');
        expect(await page.evaluate(() => innerWidth > 950 && 'corner' in window && document.hasFocus())).toBe(true);
      },
      { timeout: 60_000, interval: 500 },
    );
  });
  afterAll(async () => {
    await page?.close();
    await display?.close();
  });
  beforeEach(() =>
    page.evaluate(() => {
      window.menu?.remove();
      window.input?.dispose();
      window.menu = main.appendChild(controlsMenu(start()));
    }),
  );

  test('by keyboard alone: bind Space and Enter, which also work the menu, swap, and change a setting', async () => {
    await keys('Escape');
    await expectFocus('Keyboard');
    await keys('Down space Return');
    await expectFocus('Jump: Enter');
    await keys('Down Return space');
    await expectFocus('Dash: Space');
    await keys('Return Escape Return w Return');
    await expectFocus('Dash: W');
    await keys('Up Up Right Right Down Right Escape');
    expect(await page.evaluate(() => [menu.open, getSettings(input, 'move').deadZone])).toEqual([false, 0.25]);
    await keys('Return');
    expect((await seen(page)).pressed).toEqual(['jump']);
  });

  test('by mouse: bind the right button', async () => {
    await click('[part=opener]', 1);
    await waitFor(() => !!menu.shadowRoot.querySelector('.add'));
    await click('.add', 1);
    await waitFor(() => !!menu.shadowRoot.querySelector('[part=mouse]'));
    await click('[part=mouse]', 3);
    await expect.poll(() => bindingsOf(page, 'jump')).toEqual(['Space', 'PadSouth', 'MouseRight']);
    await click('.primary', 1);
    await waitFor(() => !menu.open);
    expect((await seen(page)).pressed).toEqual([]);
  });

  test('by pad alone: open, swap, change a setting and close', async () => {
    await page.evaluate(() => plug('Xbox'));
    await pad(page, select);
    await expectFocus('Gamepad');
    await pad(page, down, south, bumper, south, bumper, down, right, east, bumper);
    expect(await page.evaluate(() => [menu.open, getSettings(input, 'move').deadZone])).toEqual([false, 0.25]);
    expect((await seen(page)).pressed).toEqual(['jump']);
  });

  test('navigate() works a form by keys and by pad, and the Space that closes it is no jump', async () => {
    await page.evaluate(() => {
      const form = main.appendChild(document.createElement('div'));
      form.innerHTML = `<p><input type=checkbox><p><input type=range><p><select><option>1<option>2<option>3</select>
        <p><input maxlength=2><p><button>Play</button>`;
      plug('Xbox');
      const stop = navigate(form, source);
      form.querySelector('button').onclick = () => {
        window.values = [...form.querySelectorAll('input, select')].map((one) => one.checked || one.value);
        stop();
        form.remove();
      };
    });
    await keys('Return Down Right Down Right Return Down Return Down');
    await pad(page, south, south, right, south, south);
    await keys('Down space');
    expect(await page.evaluate(() => window.values)).toEqual([true, '51', '3', 'AB']);
    expect((await seen(page)).pressed).toEqual([]);
  });

  test('a canvas menu works by keys and by mouse', async () => {
    await page.evaluate(() => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 100, height: 100 });
      canvas.style.cssText = 'position: fixed; left: 0; top: 0; width: 400px; height: 400px';
      main.append(canvas);
      window.chosen = [];
      const item = (label, y) => ({ label, x: 0, y, width: 100, height: 40, onSelect: () => chosen.push(label) });
      const title = canvasMenu(source, {
        items: [item('Play', 0), item('Quit', 50)],
        onBack: () => [title.close(), canvas.remove()],
      });
    });
    await keys('Down Return space');
    const { x, y } = await page.evaluate(() => corner);
    await display.xdotool(`mousemove ${Math.round(x) + 200} ${Math.round(y) + 80} click 1`);
    await keys('Return Escape');
    expect(await page.evaluate(() => chosen)).toEqual(['Quit', 'Quit', 'Play', 'Play']);
    expect((await seen(page)).pressed).toEqual([]);
  });

  // X has no way to send a touch, and the controls treat every pointer alike.
  test('on-screen controls: a stick tilts, a pointer slides between buttons, and the game gets no click', async () => {
    await page.evaluate(() => {
      menu.remove();
      window.menu = main.appendChild(touchControls(input, { show: 'always', left: ['move'], right: ['jump', 'dash'] }));
    });
    await waitFor(() => !!menu.shadowRoot.querySelector('.stick'));
    const expectSeen = (expected) => expect.poll(() => seen(page)).toMatchObject(expected);
    const [stick, jump, dash] = await Promise.all(
      ['move', 'jump', 'dash'].map((name) => placeOf(`[data-action=${name}]`)),
    );
    await display.xdotool(`mousemove ${stick.x} ${stick.y} mousedown 1 mousemove ${stick.x + 120} ${stick.y}`);
    await expectSeen({ x: expect.closeTo(1, 1) });
    await display.xdotool(`mouseup 1 mousemove ${jump.x} ${jump.y} mousedown 1`);
    await expectSeen({ x: 0, down: ['jump'] });
    await display.xdotool(`mousemove ${dash.x} ${dash.y}`);
    await expectSeen({ down: ['dash'] });
    await display.xdotool('mouseup 1');
    await expectSeen({ down: [], pressed: ['jump', 'dash'], cancelled: [] });
  });
});
