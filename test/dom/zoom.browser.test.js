// Only a real window has a page zoom, and only events from the X server are scaled by it as a real wheel's are.
import puppeteer from 'puppeteer-core';
import { expect, inject, onTestFinished, test } from 'vitest';
import { findProgram } from '../../scripts/programs.js';
import { startDisplay } from '../support/x11.js';

const ZOOMS = [0.9, 0.8, 0.75, 2 / 3, 0.5].map((zoom) => ['minus', zoom]);
ZOOMS.push(['0', 1], ...[1.1, 1.25, 1.5, 1.75, 2, 2.5, 3].map((zoom) => ['plus', zoom]));
const TRIED = [2 / 3, 0.5, 1.25, 3];

test.each([1, 1.5])(
  'ten notches are ten at any zoom of Chromium, on a display scaled by %d',
  async (scale) => {
    const display = await startDisplay();
    const args = [
      '--no-sandbox',
      `--force-device-scale-factor=${scale}`,
      '--window-position=0,0',
      '--window-size=600,500',
    ];
    const env = { ...process.env, DISPLAY: display.name };
    const options = { headless: false, defaultViewport: null, args, timeout: 110_000, env };
    const browser = await puppeteer.launch({ executablePath: findProgram('chromium'), ...options });
    onTestFinished(() => browser.close().finally(display.close));
    const [page] = await browser.pages();
    await page.goto(`${inject('origin')}/test/dom/page.html`, { timeout: 0 });
    await page.evaluate(() => {
      canvas.style.cssText = 'width: 100vw; height: 100vh';
      window.turned = 0;
      addEventListener('wheel', (event) => (turned += event.deltaY * devicePixelRatio));
      mount({ wheel: tw.motion(['Wheel']) });
    });
    const window = await display.xdotool('search --sync --onlyvisible --name TickwiseTest');
    await display.xdotool('windowfocus', window, 'mousemove 300 450 click 1');
    await page.waitForFunction(() => document.hasFocus());

    let notches = 0;
    for (const [key, zoom] of ZOOMS) {
      await display.xdotool('key', `ctrl+${key}`);
      await page.waitForFunction((ratio) => Math.abs(devicePixelRatio - ratio) < 0.01, {}, zoom * scale);
      if (!TRIED.includes(zoom)) continue;
      // The first notch comes alone, and the browser may merge the rest.
      for (const count of [1, 9]) {
        notches += count;
        await display.xdotool('click --delay 5 --repeat', count, 5);
        await page.waitForFunction((all) => turned > all, {}, (notches - 0.5) * 120 * scale);
      }
      expect(await page.evaluate(() => game.read().wheel.y), `zoom ${zoom}`).toBe(notches);
    }
  },
  120_000,
);
