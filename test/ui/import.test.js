import { expect, test } from 'vitest';

test('tickwise/ui can be imported in Node, and registers nothing', async () => {
  const ui = await import('tickwise/ui');
  expect(Object.keys(ui).sort()).toEqual([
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
