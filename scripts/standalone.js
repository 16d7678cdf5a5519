// The self-contained builds, for a page with no bundler.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { aliases } from '../aliases.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const { version, exports } = JSON.parse(readFileSync(`${root}package.json`, 'utf8'));

/** These import a library, or run beside one that has no script build. */
const NEED_A_BUNDLER = ['./react', './colyseus'];
const PAGE_ENTRIES = Object.keys(exports).filter(
  (subpath) => exports[subpath].endsWith('.js') && !NEED_A_BUNDLER.includes(subpath),
);

/** Each file of dist/, with its format and entry points. */
export const BUILDS = {
  'tickwise.min.js': { format: 'iife', entries: PAGE_ENTRIES },
  'tickwise.module.min.js': { format: 'es', entries: PAGE_ENTRIES },
  'tickwise-core.min.js': { format: 'iife', entries: ['.', './dom'] },
  'tickwise-core.module.min.js': { format: 'es', entries: ['.', './dom'] },
};

/** The licences of the libraries among `modules`, which must travel with their code. */
function licencesOf(modules) {
  const folders = new Set(modules.flatMap((id) => id.match(/^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const file = ['LICENSE', 'LICENSE.md'].map((name) => `${folder}/${name}`).find(existsSync);
    return `\n\n${folder.split('node_modules/').at(-1)}:\n${readFileSync(file, 'utf8').trim()}`;
  });
}

/**
 * Lit makes its Trusted Types policy as it loads, which throws on a page whose allowlist lacks that name. One file holds
 * the whole library, so that would stop a game that shows no UI. This puts it off until the first template is drawn.
 */
const lazyPolicy = {
  name: 'lazy-policy',
  transform(code, id) {
    if (!id.endsWith('/lit-html/lit-html.js')) return null;
    const creation = /[\w$]+\.createPolicy\("lit-html",\{.*?\}\)/;
    if (!creation.test(code)) throw new Error('Lit no longer makes its policy in the way that this build expects.');
    return code.replace(creation, '{ createHTML(text) { return (this.policy ??= $&).createHTML(text); } }');
  },
};

export async function standalone(name) {
  const { format, entries } = BUILDS[name];
  const entry = `${root}standalone-entry.js`;
  const code = entries.map((subpath) => `export * from 'tickwise${subpath.slice(1)}';`).join('\n');
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    resolve: { alias: aliases, conditions: ['browser', 'production'] },
    plugins: [
      lazyPolicy,
      { name: 'entry', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? code : null) },
    ],
    build: {
      write: false,
      target: 'safari15.4',
      modulePreload: false,
      rolldownOptions: {
        input: entry,
        preserveEntrySignatures: 'strict',
        output: { format, name: 'Tickwise', codeSplitting: false },
      },
    },
  });
  const [chunk] = output;
  const text = `/*! Tickwise ${version}, MIT licence */\n${chunk.code}\n/*! ${readFileSync(`${root}LICENSE`, 'utf8').trim()}${licencesOf(chunk.moduleIds).join('')}\n*/\n`;
  // A classic script is read in its page's encoding, which may be any.
  return text.replace(/[^\0-~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A Vite plugin that gives the examples the classic script, made from the source. */
export function classicScript() {
  const fileName = 'tickwise.min.js';
  let built;
  return {
    name: 'classic-script',
    configureServer(server) {
      server.watcher.on('change', () => {
        built = undefined;
      });
      server.middlewares.use((request, response, next) => {
        if (!request.url.endsWith(`/${fileName}`) || request.url.includes('/dist/')) return next();
        built ??= standalone(fileName);
        built.then((code) => response.setHeader('Content-Type', 'text/javascript').end(code), next);
      });
    },
    async generateBundle() {
      this.emitFile({ type: 'asset', fileName, source: await standalone(fileName) });
    },
  };
}
