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
  expect(await page.locator('.ours b, #taps b').allInnerTexts()).toEqual(['5', '5', '0', '0']);

  await page.evaluate(axe.source);
  expect((await page.evaluate('axe.run()')).violations.map(({ id }) => id)).toEqual([]);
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
