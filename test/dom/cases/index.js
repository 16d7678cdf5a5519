import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { LOST_FOCUS } from './focus.js';
import { KEYS } from './keys.js';
import { MODIFIERS } from './modifiers.js';
import { PADS } from './pads.js';
import { POINTER } from './pointer.js';
import { REPEATS } from './repeats.js';
import { SHORTCUTS } from './shortcuts.js';
import { WHEEL } from './wheel.js';

// Event sequences that break games. `basis` says whether one was captured from a browser, rebuilt from a public
// report, or follows from a standard.
const KNOWN_CASES = JSON.parse(readFileSync(new URL('../fixtures/cases.json', import.meta.url), 'utf8'));

// The rest are other instances of those kinds, and proof that one platform's rule spares the others.
export const CASES = [
  ...KNOWN_CASES,
  ...MODIFIERS,
  ...SHORTCUTS,
  ...KEYS,
  ...REPEATS,
  ...LOST_FOCUS,
  ...POINTER,
  ...WHEEL,
  ...PADS,
];

export function expectToPass(checks, name) {
  expect(checks, name).not.toEqual([]);
  for (const { actual, expected } of checks) expect(actual, name).toMatchObject(expected);
}
