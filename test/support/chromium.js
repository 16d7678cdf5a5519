import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { findHeadlessChromium } from '../../scripts/programs.js';

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export const launchChromium = (args = [], executablePath = findHeadlessChromium()) =>
  chromium.launch({ executablePath, args: ['--disable-quic', ...args] });

/**
 * One Chromium for a test file. Returns `open(path, contextOptions?, prepare?)`, which gives a page of the
 * repository that closes with its test. An uncaught error in the page fails the test, unless the test takes it out
 * of `page.errors`.
 */
export function useChromium(args, executablePath) {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium(args, executablePath);
  });
  afterAll(() => browser?.close());

  return async function open(path, options = {}, prepare = undefined) {
    const context = await browser.newContext({ viewport: { width: 1000, height: 700 }, ...options });
    const page = Object.assign(await context.newPage(), { errors: [] });
    page.on('pageerror', (error) => page.errors.push(error.message));
    onTestFinished(async () => {
      await context.close();
      expect(page.errors).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(new URL(path, inject('origin')).href);
    return page;
  };
}
