import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AXES, BUTTONS, MOTIONS } from '../../src/core/controls/names.js';

// Saved bindings hold these names, so none may ever go.
test('the controls are those of the fixture', () => {
  const expected = readFileSync('test/core/fixtures/controls.txt', 'utf8');
  expect([...BUTTONS, ...AXES, ...MOTIONS]).toEqual(expected.trim().split(/\s+/));
});
