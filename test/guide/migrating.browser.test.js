import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { repository, writeFiles } from './project.js';

const open = useChromium();
const FOLDER = `.cache/migrating-${process.pid}`;
const doc = readFileSync(join(repository, 'docs/migrating.md'), 'utf8');
afterAll(() => rmSync(join(repository, FOLDER), { recursive: true, force: true }));

/** Opens the code before (0) or after (1) under a heading, with its `hero` and its step as globals. */
async function openBlock(heading, index, step) {
  const [, code] = [...doc.split(`## ${heading}`)[1].matchAll(/^```[jt]s\n([\s\S]*?)^```/gm)][index];
  const name = `${step}-${index}`;
  writeFiles(join(repository, FOLDER), {
    [`${name}.ts`]: `${code}Object.assign(window, { hero, ${step} });`,
    [`${name}.html`]: `<canvas id="canvas"></canvas><script type="module" src="./${name}.ts"></script>`,
  });
  return open(`/${FOLDER}/${name}.html`);
}

test.each([
  ['before', 0, { x: 9, jumps: 0 }],
  ['after', 1, { x: 3, jumps: 1 }],
])('key listeners, %s: a quick tap, and a key held as the focus goes', async (_, index, expected) => {
  const page = await openBlock('From key listeners', index, 'step');
  await page.keyboard.press('Space');
  await page.keyboard.down('ArrowRight');
  await page.evaluate("step(); dispatchEvent(new Event('blur')); step(); step()");
  expect(await page.evaluate('hero')).toEqual(expected);
});

test('update(dt) moves and fires by time', async () => {
  const page = await openBlock('From `update(dt)`', 0, 'update');
  await page.keyboard.down('Space');
  await page.keyboard.down('ArrowRight');
  await page.evaluate('for (let i = 0; i < 16; i++) update(1 / 16)');
  expect(await page.evaluate('hero')).toEqual({ x: 200, shots: 4 });
});
