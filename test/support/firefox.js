import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { findProgram } from '../../scripts/programs.js';

/** Headless, or in a window on the X `display`. */
export const launchFirefox = (display) =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('firefox'),
    headless: !display,
    env: { ...process.env, ...(display && { DISPLAY: display, GDK_BACKEND: 'x11' }) },
    timeout: 110_000,
    // In its test mode Firefox believes that it always has the focus.
    ...(display && { defaultViewport: null, extraPrefsFirefox: { 'focusmanager.testmode': false } }),
  });

/**
 * One headless Firefox for a test file. Returns `open(path)`, which gives a Puppeteer page of the repository that
 * closes with its test. An uncaught error in the page fails the test.
 */
export function useFirefox() {
  let browser;
  beforeAll(async () => {
    browser = await launchFirefox();
  });
  afterAll(() => browser?.close());

  return async function open(path) {
    const page = Object.assign(await browser.newPage(), { errors: [] });
    page.on('pageerror', (error) => page.errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(page.errors).toEqual([]);
    });
    await page.goto(new URL(path, inject('origin')).href, { timeout: 0 });
    return page;
  };
}
