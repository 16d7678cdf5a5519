import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { MORE_CASES } from './more-cases.js';

// Event sequences that break games. `basis` says whether one was captured from a browser, rebuilt from a public
// report, or follows from a standard.
const KNOWN_CASES = JSON.parse(readFileSync(new URL('fixtures/cases.json', import.meta.url), 'utf8'));

export const CASES = [...KNOWN_CASES, ...MORE_CASES];

export function expectToPass(checks, name) {
  expect(checks, name).not.toEqual([]);
  for (const { actual, expected } of checks) expect(actual, name).toMatchObject(expected);
}
