import { build } from 'vite';
import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { buildProgram } from './build.js';

const FOLDER = '.cache/release-page';
const open = useChromium();

test('a page written against 0.1.0 runs on the built package', async () => {
  buildProgram(FOLDER);
  const lib = { entry: `${FOLDER}/program/page.js`, formats: ['iife'], name: 'program' };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: false, lib },
  });
  const page = await open('/test/examples/blank.html');
  await page.addScriptTag({ content: output[0].code });
  const seen = () => page.evaluate('program.seen');

  await page.waitForFunction('program.seen.frames > 1');
  await page.keyboard.press('Space');
  await expect.poll(seen).toMatchObject({ jumps: 1, sceneJumps: 1 });
  await page.locator('#markup').getByText('Space').waitFor();
  await page.locator('tickwise-prompt:not(#markup)').getByText('W', { exact: true }).waitFor();
  await page.locator('tickwise-touch [part~=button][data-action=jump]').click();
  await expect.poll(seen).toMatchObject({ jumps: 2 });

  await page.keyboard.press('F2');
  await page.getByRole('dialog').getByText('Leap').first().waitFor();
  await page.locator('tickwise-menu').evaluate((menu) => menu.close());
  await expect.poll(seen).toMatchObject({ menu: ['open true', 'close false'] });
  expect(await page.evaluate('program.finish()')).toEqual({
    shook: false,
    paused: true,
    locked: false,
    kinds: ['keyboard', 'mouse', 'touch'],
  });
});
