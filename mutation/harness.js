// Stands in for Vitest: it lists the tests, and runs none.
import { format } from 'node:util';
import { JestAsymmetricMatchers, JestChaiExpect, JestExtend } from '@vitest/expect';
import * as chai from 'chai';
import fc from 'fast-check';

const MOST_RUNS = 20;

for (const plugin of [JestExtend, JestChaiExpect, JestAsymmetricMatchers]) chai.use(plugin);

/** A mutant that lives runs every test that reaches it, so properties get few runs, one seed and no shrinking. */
export const fastCheck = {
  ...fc,
  assert: (property, options) => fc.assert(property, { seed: 1, ...options, numRuns: MOST_RUNS, endOnFailure: true }),
};

const withEach = (define) =>
  Object.assign(define, {
    each: (rows) => (name, body) => {
      for (const row of rows) {
        const values = Array.isArray(row) && rows.every(Array.isArray) ? row : [row];
        define(format('%s: %j', name, values).slice(0, 200), () => body(...values), body);
      }
    },
  });

export function createHarness() {
  const tests = [];
  const test = withEach((name, run, body = run) => {
    // There are no mocks or fake timers here, so a test that needs them is left out.
    if (!/\bvi\./.test(body)) tests.push({ name, run });
  });
  return { tests, test, describe: withEach((_, body) => body()), expect: chai.expect };
}
