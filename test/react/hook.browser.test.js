import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { button } from 'tickwise';
import { useActions } from 'tickwise/react';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { aliases } from '../../aliases.js';
import { useTestPage } from '../dom/open-page.js';

useTestPage();

test('under StrictMode each press calls the latest handler once, until it unmounts', async ({ page }) => {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: aliases },
    define: { 'process.env.NODE_ENV': '"development"' },
    build: { write: false, minify: false, rolldownOptions: { input: 'test/react/page.js' } },
  });
  await page.addScriptTag({ content: output[0].code, type: 'module' });
  await page.waitForFunction(() => window.input);
  const text = () => expect.poll(() => page.textContent('p'));
  for (const [key, shown] of Object.entries({ ArrowUp: '>u', ArrowLeft: '>ul', KeyC: '>ul!' })) {
    await page.keyboard.press(key);
    await text().toBe(shown);
  }
  await page.click('canvas');
  await page.click('p');
  await text().toBe('>ul!!');
  await page.keyboard.press('KeyX');
  await page.waitForFunction(() => input.definitions.click.bindings.includes('KeyV'));
  expect(await page.evaluate(() => pressedAt)).toBe('ul!!'.length);
  await page.keyboard.press('KeyV');
  await text().toBe('>ul!!!');
  const isTaken = () => !dispatchEvent(new KeyboardEvent('keydown', { code: 'ArrowDown', cancelable: true }));
  expect(await page.evaluate(isTaken)).toBe(true);
  await page.evaluate(() => root.unmount());
  expect(await page.evaluate(isTaken)).toBe(false);
});

test('a server renders it with no page and no input', () => {
  const Game = () => createElement('p', null, `${useActions({ jump: button(['Space']) }, {})}`);
  expect(renderToString(createElement(Game))).toBe('<p>undefined</p>');
});
