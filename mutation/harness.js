// Stands in for Vitest: it lists the tests, and runs none.
import { format } from 'node:util';
import { JestAsymmetricMatchers, JestChaiExpect, JestExtend } from '@vitest/expect';
import { fn, restoreAllMocks, spyOn } from '@vitest/spy';
import * as chai from 'chai';
import fc from 'fast-check';

const MOST_RUNS = 8;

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

/** `finishers` are the hooks that a test adds while it runs. */
const withHooks =
  (run, { before, after }, finishers) =>
  () => {
    const finish = () => {
      for (const hook of [...after, ...finishers.splice(0)]) hook();
    };
    for (const hook of before) hook();
    let result;
    try {
      result = run();
    } finally {
      if (!(result instanceof Promise)) finish();
    }
    return result instanceof Promise ? result.finally(finish) : result;
  };

export function createHarness() {
  const tests = [];
  const finishers = [];
  let hooks = { before: [], after: [] };
  const test = withEach((name, run, body = run) => {
    // There are no fake timers here, so a test that needs them is left out.
    if (!String(body).includes('useFakeTimers')) tests.push({ name, run: withHooks(run, hooks, finishers) });
  });
  return {
    tests,
    test,
    describe: withEach((_, body) => body()),
    expect: chai.expect,
    vi: { fn, spyOn, restoreAllMocks, useRealTimers() {} },
    beforeEach: (hook) => hooks.before.push(hook),
    afterEach: (hook) => hooks.after.push(hook),
    onTestFinished: (hook) => finishers.push(hook),
    endFile(file) {
      for (const listed of tests) listed.file ??= file;
      hooks = { before: [], after: [] };
    },
  };
}
