import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** What each part of the source may import, besides itself. */
const MAY_IMPORT = {
  core: ['#hints'],
  'index.ts': ['core'],
  dom: ['core'],
  replay: ['core', 'fflate'],
  bindings: ['core', 'dom'],
  ui: ['core', 'dom', 'bindings', 'lit', 'tabbable'],
  inspector: ['core', 'replay', 'net', 'lit'],
  net: ['core', 'replay'],
  colyseus: ['core', 'net'],
  engines: ['core', 'dom', 'bindings', 'ui'],
  react: ['core', 'dom', 'react'],
  cli: ['core', 'replay', 'node'],
};

function importsUnder(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) =>
      [...readFileSync(file, 'utf8').matchAll(/(?:from |import )'([^']+)'/g)].map(([, path]) => ({
        file,
        target: path.startsWith('.') ? posix.join(posix.dirname(file), path) : path,
      })),
    );
}

test('imports flow one way', () => {
  const partOf = (path) => path.replace(/^src\//, '').split(/[/:]/)[0];
  const allowed = ({ file, target }) => [partOf(file), ...MAY_IMPORT[partOf(file)]].includes(partOf(target));
  expect(importsUnder('src').filter((link) => !allowed(link))).toEqual([]);
});

test('the only way into the mapper is its index', () => {
  const inside = (path) => path.startsWith('src/core/mapper/');
  const doors = importsUnder('src').filter(({ file, target }) => !inside(file) && inside(target));
  expect([...new Set(doors.map(({ target }) => target))]).toEqual(['src/core/mapper/index.js']);
});

test('no files import each other in a circle, types included', () => {
  const links = importsUnder('src').filter(({ target }) => target.startsWith('src/'));
  const done = new Set();
  function visit(file, path) {
    if (path.includes(file)) expect.fail([...path.slice(path.indexOf(file)), file].join(' imports\n'));
    if (done.has(file)) return;
    for (const link of links) if (link.file === file) visit(link.target.replace(/js$/, 'ts'), [...path, file]);
    done.add(file);
  }
  for (const { file } of links) visit(file, []);
  expect(done.size).toBeGreaterThan(100);
});

test('the UI uses bindings only through its index, so that anyone can build as good a menu', () => {
  const doors = importsUnder('src/ui').filter(({ target }) => /^src\/(bindings|core\/mapper)\//.test(target));
  expect([...new Set(doors.map(({ target }) => target))]).toEqual(['src/bindings/index.js']);
});

test('the examples use only the public API', () => {
  expect(
    importsUnder('examples').filter(
      ({ target }) => !/^(examples\/|phaser$|react(-dom\/client)?$|tickwise(\/\w+)?$)/.test(target),
    ),
  ).toEqual([]);
});
