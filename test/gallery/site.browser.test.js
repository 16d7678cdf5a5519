import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import axe from 'axe-core';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PHONE, useChromium } from '../support/chromium.js';

const open = useChromium();
const root = fileURLToPath(new URL('../..', import.meta.url));
const BASE = '/some/deep/path/';
let site;

beforeAll(async () => {
  site = mkdtempSync(join(tmpdir(), 'tickwise-site-'));
  await build({ configFile: `${root}/vite.config.js`, logLevel: 'error', build: { outDir: site } });
});
afterAll(() => rmSync(site, { recursive: true, force: true }));

/** Opens the built site as a static host would serve it under `BASE`. Asking for any other file fails the test. */
const visit = (options) =>
  open(BASE, options, (page) =>
    page.route('**/*', (route) => {
      const { pathname } = new URL(route.request().url());
      const path = join(site, pathname.slice(BASE.length), pathname.endsWith('/') ? 'index.html' : '');
      if (pathname.startsWith(BASE) && existsSync(path)) return route.fulfill({ path });
      page.errors.push(`No file at ${pathname}`);
      return route.abort();
    }),
  );

const count = async (page, selector) => Number(await page.locator(`${selector} b`).innerText());

test('the comparison plays by itself, follows its sliders and takes real taps', async () => {
  const page = await visit();
  await page.getByLabel('Frame rate').fill('20');
  await page.getByLabel('Tick rate').fill('120');
  await page.getByLabel('Stalls').fill('0');
  await expect.poll(() => count(page, '.contender:has-text("per frame") .doubled')).toBeGreaterThan(0);
  expect(await page.locator('output').allInnerTexts()).toEqual(['20', '120', '0']);

  await page.keyboard.type('jjj');
  await page.locator('#pad').click();
  await page.keyboard.press('Space');
  await expect.poll(() => count(page, '.ours .seen')).toBe(5);
  expect(await page.locator('.ours b, #taps b').allTextContents()).toEqual(['5', '5', '0', '0', '0', '0']);

  await page.evaluate(axe.source);
  expect((await page.evaluate('axe.run()')).violations.map(({ id }) => id)).toEqual([]);
});

const setSliders = async (page, ...values) => {
  for (const [index, value] of values.entries()) await page.getByRole('slider').nth(index).fill(`${value}`);
};

test('200 taps at once all wait their turn, and only a flood past the queue is dropped, and explained', async () => {
  const page = await visit();
  await setSliders(page, 5, 10, 1000);
  const limit = page.getByText('The queue filled up');
  expect(await limit.isVisible()).toBe(false);
  // In one task, so that no load on the machine can let the ticks keep up.
  const tap = (count) =>
    page.evaluate((count) => {
      for (let i = 0; i < 2 * count; i++) dispatchEvent(new KeyboardEvent(i % 2 ? 'keyup' : 'keydown', { key: 'j' }));
    }, count);
  await tap(200);
  await expect.poll(() => count(page, '.ours .seen')).toBeGreaterThan(0);
  expect(await limit.isVisible()).toBe(false);
  await tap(4800);
  await limit.waitFor();
  const [made, seen, waiting, lost, doubled, dropped] = (await page.locator('#taps b, .ours b').allInnerTexts()).map(
    Number,
  );
  expect([made, seen + waiting + dropped, lost, doubled]).toEqual([5000, 5000, 0, 0]);
  expect(seen + waiting).toBeGreaterThanOrEqual(4096);
  expect(dropped).toBeGreaterThan(0);
  expect(await page.locator('.ours .dropped').isVisible()).toBe(true);
});

test('after Back, the race runs as the form says', async () => {
  const page = await visit();
  await setSliders(page, 20, 120, 0);
  await page.getByLabel('Tap for me').uncheck();
  await page.getByRole('link', { name: 'Puzzle' }).click();
  await page.waitForURL('**/puzzle/');
  await page.goBack();
  await expect.poll(() => page.locator('output').allInnerTexts()).toEqual(['20', '120', '0']);
  expect(await page.getByLabel('Frame rate').inputValue()).toBe('20');
  await page.keyboard.press('j');
  // At 120 ticks and 20 frames a second, a flag per frame is read by six ticks.
  await expect.poll(() => count(page, '.contender:has-text("per frame") .doubled')).toBeGreaterThan(3);
  expect(await count(page, '#taps')).toBe(1);
});

test('on a phone the sliders fit a finger, and the Tickwise row is above the fold', async () => {
  const page = await visit({ ...PHONE, deviceScaleFactor: 1 });
  for (const [width, height] of [
    [320, 568],
    [390, 664],
    [844, 390],
  ]) {
    await page.setViewportSize({ width, height });
    for (const slider of await page.getByRole('slider').all()) {
      const box = await slider.boundingBox();
      expect([box.width > 120, box.height >= 44]).toEqual([true, true]);
    }
    const row = await page.locator('.ours').boundingBox();
    expect(row.y + row.height).toBeLessThanOrEqual(height);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
  }
});

test('on a phone it fits, and leads to every example and back', async () => {
  const page = await visit(PHONE);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
  expect(await page.evaluate('[...document.images].every((image) => image.naturalWidth)')).toBe(true);
  const links = await page.locator('.cards a').evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  const examples = readdirSync(`${root}/examples`).filter((name) => existsSync(`${root}/examples/${name}/index.html`));
  expect([...links].sort()).toEqual(examples.map((name) => `./${name}/`));

  for (const link of links) {
    await page.locator(`[href="${link}"]`).tap();
    await page.waitForURL(`**${BASE}${link.slice(2)}`);
    await page.getByRole('link', { name: 'Examples' }).tap();
    await page.waitForURL(`**${BASE}`);
  }
});
