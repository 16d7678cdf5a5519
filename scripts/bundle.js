import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

const root = fileURLToPath(new URL('..', import.meta.url));

/**
 * The `code` and `modules` of a program as a game's production build would ship it. It imports the built package by
 * name, or any of `peers` from engines/. `firstLoad` has the chunks that load with it, which leaves out any `import()`.
 */
export async function bundle(code, { minify = true, peers = [] } = {}) {
  const entry = `${root}program.js`;
  const plugin = {
    name: 'program',
    enforce: 'pre',
    resolveId(id) {
      if (peers.includes(id)) return this.resolve(id, `${root}engines/package.json`);
      return id === entry ? id : null;
    },
    load: (id) => (id === entry ? code : null),
  };
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [plugin],
    // Vite would go by NODE_ENV, which a test runner sets.
    resolve: { conditions: ['module', 'browser', 'production'] },
    build: { write: false, minify, modulePreload: false, rolldownOptions: { input: entry } },
  });
  const loaded = new Set([output[0]]);
  for (const { imports } of loaded)
    for (const name of imports) loaded.add(output.find(({ fileName }) => fileName === name));
  return { code: output[0].code, modules: output[0].modules, firstLoad: [...loaded] };
}

export const gzippedSize = (code) => gzipSync(code, { level: 9 }).length;

/** The smallest whole game: buttons, with `browser` and `run`. */
export const BUTTONS_ONLY = `
  import { button, createInput } from 'tickwise';
  import { browser, run } from 'tickwise/dom';
  const input = createInput({ jump: button(['Space']) }, { source: browser(document.body) });
  run(input, { tick: () => input.actions.jump.pressed && console.log('jump') });
`;
