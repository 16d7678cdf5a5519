// Stands in for Vitest: it lists the tests, and runs none.
import { format } from 'node:util';
import { JestAsymmetricMatchers, JestChaiExpect, JestExtend } from '@vitest/expect';
import * as chai from 'chai';

for (const plugin of [JestExtend, JestChaiExpect, JestAsymmetricMatchers]) chai.use(plugin);

const withEach = (define) =>
  Object.assign(define, {
    each: (rows) => (name, body) => {
      for (const row of rows) {
        const values = Array.isArray(row) && rows.every(Array.isArray) ? row : [row];
        define(format('%s: %j', name, values), () => body(...values));
      }
    },
  });

export function createHarness() {
  const tests = [];
  const test = withEach((name, run) => tests.push({ id: String(tests.length), name, run }));
  return { tests, test, describe: withEach((_, body) => body()), expect: chai.expect };
}
