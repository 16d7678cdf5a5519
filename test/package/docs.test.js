import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { brokenLinks, pagesOf } from '../../scripts/links.js';

const PAGES = pagesOf('.');
const read = (page) => readFileSync(page, 'utf8');

function expectToCompile(project) {
  const { stdout, status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', project], {
    encoding: 'utf8',
  });
  expect([stdout, status]).toEqual(['', 0]);
}

test('wrong names and kinds are compile errors, and right ones are not', () => expectToCompile('test/types'));

test('the snippets of the docs compile against the built package', () => {
  const folder = '.cache/snippets';
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  // These two pages need other libraries' types, so test/engines and test/colyseus compile them.
  for (const page of PAGES.filter((name) => !['docs/engines.md', 'docs/colyseus.md'].includes(name))) {
    for (const { 1: code, index } of read(page).matchAll(/^```ts\n([\s\S]*?)^```/gm)) {
      const line = read(page).slice(0, index).split('\n').length;
      writeFileSync(`${folder}/${basename(page, '.md')}-${line}.ts`, `${code}export {};\n`);
    }
  }
  const compilerOptions = { lib: ['ES2022', 'DOM'], types: ['node'], noEmit: true, noUnusedLocals: false };
  writeFileSync(`${folder}/tsconfig.json`, JSON.stringify({ extends: '../../tsconfig.base.json', compilerOptions }));
  writeFileSync(`${folder}/page.d.ts`, 'declare const canvas: HTMLCanvasElement;');
  expect(readdirSync(folder).length).toBeGreaterThan(PAGES.length);
  expectToCompile(folder);
});

test('the links of the docs lead somewhere, and the README names every page', () => {
  expect(brokenLinks('.')).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});
