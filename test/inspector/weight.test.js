import { expect, test } from 'vitest';
import { bundle } from '../engines/bundle.js';

const mentionsFates = async (...entries) => {
  const code = entries.map((entry, i) => `import * as m${i} from '${entry}'; console.log(m${i});`).join('');
  return (await bundle(code)).includes('outmatched');
};

test('a game that does not import the inspector ships none of it', async () => {
  expect(await mentionsFates('tickwise', 'tickwise/dom', 'tickwise/phaser')).toBe(false);
  expect(await mentionsFates('tickwise/inspector')).toBe(true);
});
