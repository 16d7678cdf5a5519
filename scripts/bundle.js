import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

const root = fileURLToPath(new URL('..', import.meta.url));

/**
 * The `code` and `modules` of a program as a game's production build would ship it. It imports the built package by
 * name, or any of `peers` from engines/.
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
    build: { write: false, minify, modulePreload: false, rolldownOptions: { input: entry } },
  });
  return output[0];
}

export const gzippedSize = (code) => gzipSync(code, { level: 9 }).length;

/** The smallest whole game: buttons, with `browser` and `run`. */
export const BUTTONS_ONLY = `
  import { button, createInput } from 'tickwise';
  import { browser, run } from 'tickwise/dom';
  const input = createInput({ jump: button(['Space']) }, { source: browser(document.body) });
  run(input, { tick: () => input.actions.jump.pressed && console.log('jump') });
`;
