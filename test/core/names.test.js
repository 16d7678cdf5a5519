import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { controlNames } from '../../src/core/controls/catalog.js';

// Saved bindings hold these names, so none may ever go.
test('the controls are those of the fixture', () => {
  const expected = readFileSync('test/core/fixtures/controls.txt', 'utf8');
  expect(controlNames((info) => info.button || info.axis || info.motion).sort()).toEqual(
    expected.trim().split(/\s+/).sort(),
  );
});
