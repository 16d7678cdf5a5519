import { afterAll, beforeAll, inject, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { CASES, expectToPass } from './cases/index.js';

let chromium;
let page;

// Each case plays in a frame of its own, so one page serves them all.
beforeAll(async () => {
  chromium = await launchChromium();
  page = await chromium.newPage();
  await page.goto(`${inject('origin')}/test/dom/page.html`);
});
afterAll(() => chromium?.close());

test.for(CASES.map((fault) => [fault.name, fault]))('%s', async ([, fault]) => {
  expectToPass(await page.evaluate((fault) => playCase(fault), fault));
});
