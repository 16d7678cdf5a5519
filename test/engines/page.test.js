import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const at = (path) => new URL(`../../${path}`, import.meta.url);
const read = (path) => readFileSync(at(path), 'utf8');
const page = read('docs/engines.md');

test('the page shows only code from the recipes that the tests run', () => {
  const shown = [...page.matchAll(/^```tsx?\n(.*?)^```/gms)].map(([, code]) => code);
  const recipes = readdirSync(at('engines/recipes')).map((name) => read(`engines/recipes/${name}`));
  expect(shown.filter((code) => !recipes.some((recipe) => recipe.includes(code)))).toEqual([]);
  expect(shown.length).toBeGreaterThan(7);
});

test('the page names the versions that are installed', () => {
  const { packages } = JSON.parse(read('engines/package-lock.json'));
  for (const name of ['phaser', 'phaser3', 'phaser-oldest', 'pixi.js', 'three', 'excalibur', 'kaplay', 'react']) {
    const [major, minor] = packages[`node_modules/${name}`].version.split('.');
    expect(page.split(/[\s,]+|\. /), name).toContain(name === 'three' ? `r${minor}` : `${major}.${minor}`);
  }
});
