import puppeteer from 'puppeteer-core';
import { findProgram } from '../../scripts/programs.js';
import { launchFirefox } from './firefox.js';
import { launchWebKit } from './webkit.js';

async function asPage(browser) {
  const [page] = await browser.pages();
  return {
    goto: (url) => page.goto(url, { timeout: 0 }),
    evaluate: (work, ...args) => page.evaluate(work, ...args),
    close: () => browser.close(),
  };
}

/** Each opens a browser in a window on an X display, as one page with `goto`, `evaluate` and `close`. */
export const LAUNCHERS = {
  async Chromium(display) {
    const env = { ...process.env, DISPLAY: display };
    // Playwright would make the page believe that it always has the focus.
    const options = { headless: false, defaultViewport: null, args: ['--no-sandbox'], timeout: 110_000, env };
    return asPage(await puppeteer.launch({ executablePath: findProgram('chromium'), ...options }));
  },
  Firefox: async (display) => asPage(await launchFirefox(display)),
  WebKit: launchWebKit,
};
