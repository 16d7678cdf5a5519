import { beforeEach, expect, test } from 'vitest';
import { useTestPage } from './open-page.js';

useTestPage();
beforeEach(({ page }) => page.evaluate("import('/src/bindings/index.ts').then((all) => void Object.assign(tw, all))"));

/** Types `[code, key]` pairs with two watchers on one map. Gives the labels that each showed last. */
const labelsAfter = (page, typed, { codes = ['KeyW', 'KeyA', 'KeyS', 'KeyD'], map } = {}) =>
  page.evaluate(
    async ([typed, codes, map]) => {
      const { controlLabel, watchLayout } = tw;
      Object.defineProperty(navigator, 'keyboard', { value: map && { getLayoutMap: async () => new Map(map) } });
      const layout = new Map();
      const label = () => codes.map((code) => controlLabel(code, { layout })).join(' ');
      const shown = [label(), label()];
      for (const i of [0, 1]) watchLayout(layout, () => (shown[i] = label()));
      await new Promise((resolve) => setTimeout(resolve));
      for (const [code, key] of typed) dispatchEvent(new KeyboardEvent('keydown', { code, key }));
      return shown;
    },
    [typed, codes, map],
  );

const pairs = (text) => text.split(' ').map((pair) => pair.split('='));

for (const [name, typed, labels, options] of [
  ['Russian', 'KeyW=ц KeyD=в', 'W A S D'],
  ['Greek', 'KeyW=ς KeyA=α', 'W A S D'],
  ['Thai', 'KeyW=ไ KeyS=ห', 'W A S D'],
  ['Hebrew, which has a sign on W', "KeyW=' KeyD=ג KeyW='", 'W A S D'],
  ['Russian, which has its full stop on Slash', 'Period=ю Slash=.', '. /', { codes: ['Period', 'Slash'] }],
  ['Russian, where the browser has a map', 'KeyW=ц', 'W A S D', { map: pairs('KeyW=ц KeyA=ф') }],
  ['French and then Russian', 'KeyW=z KeyD=в KeyW=ц', 'Z Q S D'],
  ['Russian and then Dvorak', 'KeyW=ц KeyS=o KeyW=, KeyD=e', ', A O E'],
  ['German', 'Semicolon=ö Minus=ß', 'Ö ß', { codes: ['Semicolon', 'Minus'] }],
]) {
  test(`labels keep to one alphabet: ${name}`, async ({ page }) => {
    expect(await labelsAfter(page, pairs(typed), options)).toEqual([labels, labels]);
  });
}
