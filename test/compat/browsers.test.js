import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { findTooNew } from './checker.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const ENTRY_POINTS = Object.entries(manifest.exports)
  .filter(([, file]) => file.endsWith('.js'))
  .map(([path, file]) => [posix.join(manifest.name, path), file]);

/** Uses of something newer that stand behind a feature test, which the checker cannot follow. */
const GUARDED = [
  'navigator.keyboard?.',
  // `:is()` passes over a selector that the browser does not know.
  ':is(:fullscreen,',
  ':is(:focus-within,',
  ':is(:popover-open)',
  'CSS.supports(',
  'layer.showPopover()',
  // Methods of our own, whose definitions are in another chunk
  'events.take()',
  'navigation.run(',
  // tabbable
  '"checkVisibility" in node',
  // fflate
  'if (Error.captureStackTrace)',
  // Lit
  'trustedTypes ? trustedTypes.createPolicy(',
  // Valibot, where it is a schema's own function
  'schema.fallback(',
];

/** The manual's table is the promise, so it is what the package is held to. */
function oldestBrowsers(entryPoint) {
  const table = readFileSync('docs/browsers.md', 'utf8').split('## Oldest browsers')[1].split('\n## ')[0];
  const rows = table.split('\n').map((line) => line.split('|').map((cell) => cell.trim()));
  const row = rows.find((cells) => cells[1]?.includes(`\`${entryPoint}\``));
  expect(row, `the row for ${entryPoint} in docs/browsers.md`).toBeDefined();
  return { chrome: row[2], firefox: row[3], safari: row[4] };
}

/** All that an entry point brings into a game, with its dependencies, and with no syntax lowered. */
async function shippedCode(entry) {
  const peers = Object.keys(manifest.peerDependencies);
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      minify: false,
      target: 'esnext',
      lib: { entry, formats: ['es'] },
      rolldownOptions: { external: (id) => peers.some((peer) => id === peer || id.startsWith(`${peer}/`)) },
    },
  });
  return output.map(({ code }) => code);
}

test.for(ENTRY_POINTS)('%s runs in the oldest browsers that the manual names', async ([name, file]) => {
  const browsers = oldestBrowsers(name);
  const findings = (await shippedCode(file)).flatMap((code) => findTooNew(code, browsers));
  expect(findings.filter((finding) => !GUARDED.some((use) => finding.includes(use)))).toEqual([]);
});

test.for(['tickwise', 'tickwise/dom', 'tickwise/ui'])('%s supports Safari 15.4', (name) => {
  expect(oldestBrowsers(name).safari).toBe('15.4');
});

test.for([
  '/(?<=a)b/.test(text)',
  'new RegExp("(?<!a)b")',
  '/[a--b]/v',
  'class A { static {} }',
  'list.toSorted()',
  'set.union(other)',
  'Object.groupBy(list, by)',
  'Promise.withResolvers()',
  'AbortSignal.any(signals)',
  'new CompressionStream("gzip")',
  'requestIdleCallback(work)',
  'node.checkVisibility()',
  'node.matches(":modal")',
  'css`a { color: light-dark(red, blue) }`',
  'bytes.toBase64()',
])('the checker finds %s', (code) => {
  expect(findTooNew(code, oldestBrowsers('tickwise'))).not.toEqual([]);
});

test('the checker allows what is old enough, and a feature test', () => {
  const code = 'class A { #a = list.findLast(Boolean) ?? list.at(-1) }; node.checkVisibility?.()';
  expect(findTooNew(code, oldestBrowsers('tickwise'))).toEqual([]);
});
