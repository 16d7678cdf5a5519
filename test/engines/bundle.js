import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { aliases } from '../../aliases.js';

const engines = fileURLToPath(new URL('../../engines', import.meta.url));

/** They are taken prebuilt, which bundles several times faster than their sources. */
export const PHASERS = {
  'Phaser 3.60': `${engines}/node_modules/phaser-oldest/dist/phaser.min.js`,
  'Phaser 3': `${engines}/node_modules/phaser3/dist/phaser.min.js`,
  'Phaser 4': `${engines}/node_modules/phaser/dist/phaser.esm.min.js`,
};

/**
 * Bundles `code` as if it were a file in engines/. The shared server cannot serve it, since React and Phaser 3 are
 * not modules.
 */
export async function bundle(code, phaser = PHASERS['Phaser 4']) {
  const entry = `${engines}/entry.js`;
  const { output } = await build({
    root: engines,
    configFile: false,
    logLevel: 'error',
    resolve: { alias: [{ find: /^phaser$/, replacement: phaser }, ...aliases] },
    // StrictMode runs effects twice only in React's development build.
    define: { 'process.env.NODE_ENV': '"development"' },
    plugins: [
      { name: 'entry', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? code : null) },
    ],
    build: {
      write: false,
      minify: false,
      target: 'esnext',
      modulePreload: false,
      rolldownOptions: { input: entry, treeshake: false, output: { codeSplitting: false } },
    },
  });
  return output[0].code;
}

/** For `open`: serves a page at any address under /bundled/ that runs `script`, and lets a test hold frames back. */
export const serving = (script) => async (page) => {
  const body = '<!doctype html><body style="margin: 0"><script type="module" src="main.js"></script>';
  await page.route('**/bundled/', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.route('**/bundled/main.js', (route) => route.fulfill({ contentType: 'text/javascript', body: script }));
  await page.addInitScript(() => {
    const request = window.requestAnimationFrame.bind(window);
    const gated = (callback) => request((time) => (window.framesHeld ? gated(callback) : callback(time)));
    window.requestAnimationFrame = gated;
  });
};

/** Runs `act` with no animation frame from its start to its end, however slow the machine is. */
export async function betweenFrames(page, act) {
  await page.evaluate('framesHeld = true');
  await act();
  await page.evaluate('framesHeld = false');
}

/** Waits until the page's `counter` has gone up by `more`. */
export async function advance(page, counter, more = 10) {
  await page.waitForFunction(`${counter} >= ${(await page.evaluate(counter)) + more}`);
}
