import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { aliases } from '../../aliases.js';

test('tickwise/ui can be imported in Node, and registers nothing', async () => {
  const ui = await import('tickwise/ui');
  expect(Object.keys(ui).sort()).toEqual([
    'TEXTS',
    'actionPrompt',
    'canvasMenu',
    'controlsMenu',
    'defineElements',
    'drawPrompt',
    'navigate',
    'touchControls',
  ]);
  for (const tag of ['menu', 'prompt', 'touch']) {
    expect(globalThis.customElements?.get(`tickwise-${tag}`)).toBeUndefined();
  }
  expect(globalThis.document).toBeUndefined();
});

test('TEXTS lists what the source says, and nothing else', async () => {
  const { TEXTS } = await import('tickwise/ui');
  const code = ['src/ui', 'src/bindings']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((file) => file.endsWith('.ts') && !file.endsWith('texts.ts'))
    .map((file) => readFileSync(file, 'utf8'))
    .join();
  const said = [...code.matchAll(/\b(?:say|announce)\((?:localize, )?'([^']+)'/g)].map(([, text]) => text);
  expect(said.filter((text) => !TEXTS.includes(text))).toEqual([]);
  expect(TEXTS.filter((text) => !code.includes(`'${text}'`))).toEqual([]);
});

/** The chunks of a game that imports these names, with the one that loads first in front. */
async function chunksOf(names) {
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'game' ? id : null),
    load: (id) => (id === 'game' ? `export { ${names} } from 'tickwise/ui';` : null),
  };
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: aliases },
    plugins: [entry],
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: { input: 'game', preserveEntrySignatures: 'strict' },
    },
  });
  const isEager = ({ isEntry, fileName }) => isEntry || output[0].imports.includes(fileName);
  const hasLibrary = ({ code }) => /lit-html|contenteditable="false"|audio\[controls\]/.test(code);
  return {
    eager: output.filter(isEager).some(hasLibrary),
    later: output.filter((one) => !isEager(one)).some(hasLibrary),
  };
}

test("the dialog's libraries load only when it opens, and the small parts ship without them", async () => {
  expect(await chunksOf('controlsMenu')).toEqual({ eager: false, later: true });
  expect(await chunksOf('touchControls, actionPrompt, canvasMenu, drawPrompt')).toEqual({ eager: false, later: false });
});
