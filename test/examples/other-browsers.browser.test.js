// Lane Dodger in Firefox and WebKit, on their own clocks, with events from the X server.
import { afterAll, beforeAll, describe, expect, inject, test, vi } from 'vitest';
import { LAUNCHERS } from '../support/windowed.js';
import { startDisplay } from '../support/x11.js';
import { replayRun } from './replay-run.js';

describe.for(['Firefox', 'WebKit'])('%s', (name) => {
  let display;
  let page;
  let window;
  const xdotool = (...words) => display.xdotool(...words);
  const poll = (read) => expect.poll(() => page.evaluate(read), { timeout: 60_000 });
  const lane = () => poll(() => main.game.lane);

  /** At this fraction across the canvas. `offset` is where the page begins on the screen. */
  async function click(across) {
    const { x, y, width, height } = await page.evaluate(() => {
      const { x, y, width, height } = document.querySelector('canvas').getBoundingClientRect();
      return { x: x + offset.x, y: y + offset.y, width, height };
    });
    await xdotool(`mousemove ${Math.round(x + width * across)} ${Math.round(y + height / 4)} click 1`);
  }

  beforeAll(async () => {
    display = await startDisplay();
    page = await LAUNCHERS[name](display.name);
    await page.goto(`${inject('origin')}/examples/lane-dodger/?seed=3`);
    await page.evaluate(() => {
      globalThis.errors = [];
      addEventListener('error', ({ message }) => errors.push(message));
      addEventListener('pointermove', ({ clientX, clientY }) => {
        globalThis.pointer = { clientX, clientY };
      });
      const textContent = "import * as main from './main.ts'; globalThis.main = main;";
      document.body.append(Object.assign(document.createElement('script'), { type: 'module', textContent }));
    });
    await vi.waitUntil(() => page.evaluate(() => !!globalThis.main), { timeout: 60_000 });
    const title = name === 'WebKit' ? 'Dodger|MiniBrowser' : 'Dodger';
    window = await vi.waitFor(() => xdotool('search --onlyvisible --limit 1 --name', title), { timeout: 60_000 });
    await xdotool(`windowmove ${window} 0 0 windowsize ${window} 980 780 windowfocus ${window}`);
    // A click on the margin gives the page the focus, and shows how far the browser's toolbars reach.
    await vi.waitFor(
      async () => {
        await xdotool('mousemove 8 401 mousemove 8 400 click 1');
        expect(await page.evaluate(() => document.hasFocus() && innerWidth > 900 && !!globalThis.pointer)).toBe(true);
      },
      { timeout: 60_000, interval: 200 },
    );
    await page.evaluate(() => {
      globalThis.offset = { x: 8 - pointer.clientX, y: 400 - pointer.clientY };
    });
  });
  afterAll(async () => {
    await page?.close();
    await display?.close();
  });

  test('a run ends in a crash, and its file replays in Node to the same game', async () => {
    await xdotool('key Return');
    await poll(() => main.game.tick).toBeGreaterThan(0);
    await xdotool('key Left');
    await poll(() => main.game.over).toBe(true);
    await page.evaluate(() => {
      URL.createObjectURL = (blob) => {
        blob.arrayBuffer().then((buffer) => {
          globalThis.saved = [...new Uint8Array(buffer)];
        });
        return '#';
      };
      HTMLAnchorElement.prototype.click = () => {};
      [...document.querySelectorAll('button')].find((button) => button.textContent.includes('Download')).click();
    });
    await poll(() => !!globalThis.saved).toBe(true);
    const { verdict, game } = replayRun(await page.evaluate(() => saved));
    expect(verdict.ok).toBe(true);
    const { tick, score, lane } = await page.evaluate(() => main.game);
    expect(game).toMatchObject({ tick, score, lane, over: true });
  });

  test('keys and clicks steer one lane each, and lost focus pauses', async () => {
    await xdotool('key q');
    await poll(() => document.querySelector('#title').hidden).toBe(false);
    await xdotool('key space');
    await poll(() => document.querySelector('#title').hidden).toBe(true);
    // With an empty road, a slow machine cannot crash the car between two steps.
    await page.evaluate(() => void Object.assign(main.game, { things: [], nextRow: 1e9, over: false }));
    await xdotool('key a');
    await lane().toBe(-1);

    await page.evaluate(() =>
      addEventListener('keydown', ({ repeat }) => {
        globalThis.repeated ||= repeat;
      }),
    );
    await xdotool('keydown Right');
    await poll(() => globalThis.repeated).toBe(true);
    await xdotool('keyup Right key m');
    await poll(() => document.querySelector('#mute').getAttribute('aria-pressed')).toBe('true');
    await poll(() => [main.game.lane, main.game.x]).toEqual([0, 0]);
    await click(0.8);
    await lane().toBe(1);
    await xdotool('key --delay 0 Left Left');
    await lane().toBe(-1);

    await page.evaluate(() => document.body.appendChild(document.createElement('iframe')).contentWindow.focus());
    await poll(() => document.querySelector('#paused').hidden).toBe(false);
    const pausedAt = await page.evaluate(() => main.game.tick);
    await xdotool('key Right');
    expect(await page.evaluate(() => main.game.tick)).toBe(pausedAt);
    await xdotool('mousemove 8 400 click 1');
    await poll(() => document.activeElement.localName).not.toBe('iframe');
    await xdotool('key Escape');
    await poll(() => main.game.tick).toBeGreaterThan(pausedAt + 10);
    expect(await page.evaluate(() => [main.game.lane, errors])).toEqual([-1, []]);
  });
});
