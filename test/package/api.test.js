import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { entryPoints, listing } from '../../scripts/api.js';

const entries = entryPoints();

test('the API is the one in docs/api.txt; after a deliberate change, run `npm run api`', () => {
  expect(listing()).toBe(readFileSync('docs/api.txt', 'utf8'));
});

test('the API has no `any`', () => {
  expect(listing().match(/.*\bany\b.*/g)).toBeNull();
});

test.each(entries)('docs/api.md has a row for each value that $entry exports, and no other', ({ entry, exports }) => {
  const section = readFileSync('docs/api.md', 'utf8')
    .split(/^## /m)
    .find((text) => text.startsWith(`${entry}\n`));
  const firstCells = section.match(/^\| `[^|]*/gm).join();
  const values = exports.filter(({ isValue }) => isValue).map(({ name }) => name);
  expect(firstCells.match(/(?<=[ ,]`)\w+/g).sort()).toEqual(values);
});

test.each(entries)(
  '$entry loads in Node with no DOM, and has the values that its types declare',
  ({ entry, exports }) => {
    const program = `
    for (const name of ['window', 'navigator', 'localStorage', 'requestAnimationFrame', 'addEventListener']) {
      Object.defineProperty(globalThis, name, { get() { throw new Error('Touched ' + name); } });
    }
    console.log(Object.keys(await import('${entry}')).join(' '));`;
    const values = exports.filter(({ isValue }) => isValue).map(({ name }) => name);
    expect(execFileSync(process.execPath, ['--input-type=module', '-e', program], { encoding: 'utf8' })).toBe(
      `${values.join(' ')}\n`,
    );
  },
);
