import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { entryPoints } from '../../scripts/api.js';
import { BUILDS } from '../../scripts/standalone.js';
import { launchChromium } from '../support/chromium.js';

const { unpkg } = JSON.parse(readFileSync('package.json', 'utf8'));
const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), 'tickwise-'));
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function openFile(html) {
  const file = join(folder, 'index.html');
  writeFileSync(file, html);
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(pathToFileURL(file).href);
  return { page, errors };
}

test.each(Object.entries(BUILDS))(
  '%s has every value of its entry points, and imports nothing',
  async (name, { format, entries }) => {
    const wanted = entryPoints()
      .filter(({ entry }) => entries.includes(entry.replace('tickwise', '.')))
      .flatMap(({ exports }) => exports.flatMap(({ name, isValue }) => (isValue ? name : [])));
    const { page, errors } = await openFile('<!doctype html>');
    const content = readFileSync(`dist/${name}`, 'utf8');
    if (format === 'iife') await page.addScriptTag({ content });
    else
      await page.evaluate(
        `import(URL.createObjectURL(new Blob([${JSON.stringify(content)}], { type: 'text/javascript' }))).then((all) => { window.Tickwise = all; })`,
      );
    expect([(await page.evaluate('Object.keys(Tickwise)')).sort(), errors]).toEqual([wanted.sort(), []]);
    expect(content).toMatch(/^[\0-~]*$/);
  },
);

test("the README's page plays from file://, with the script that `unpkg` names", async () => {
  cpSync(unpkg, join(folder, 'tickwise.min.js'));
  const [, html] = /^```html\n([\s\S]*?)^```/m.exec(readFileSync('README.md', 'utf8'));
  const { page, errors } = await openFile(html);
  await page.keyboard.down('KeyD');
  await page.waitForFunction('hero.x > 40');
  await page.keyboard.up('KeyD');
  await page.evaluate(
    'window.highest = 0; (function watch() { highest = Math.max(highest, hero.y); requestAnimationFrame(watch); })()',
  );
  await page.keyboard.press('Space');
  await page.waitForFunction('highest > 0');
  await page.getByRole('button', { name: 'Controls' }).click();
  await page.getByRole('button', { name: 'Jump: Space' }).waitFor();
  expect(errors).toEqual([]);
});
