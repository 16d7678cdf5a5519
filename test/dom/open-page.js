import { afterAll, afterEach, beforeAll, beforeEach, expect, inject } from 'vitest';
import { launchChromium } from '../support/chromium.js';

/**
 * Gives each test of a file a fresh page.html, as `{ page }` in its context. The pages share one browser context,
 * and so its cache of the source.
 */
export function useTestPage(options) {
  let chromium;
  let context;
  beforeAll(async () => {
    chromium = await launchChromium();
    context = await chromium.newContext({ viewport: { width: 1000, height: 700 }, ...options });
  });
  afterAll(() => chromium?.close());
  beforeEach(async (test) => {
    const page = Object.assign(await context.newPage(), { errors: [] });
    page.on('pageerror', (error) => page.errors.push(error.message));
    await page.goto(`${inject('origin')}/test/dom/page.html`);
    test.page = page;
  });
  afterEach(async ({ page }) => {
    await page.close();
    expect(page.errors).toEqual([]);
  });
}

export const read = (page) => page.evaluate(() => game.read());
