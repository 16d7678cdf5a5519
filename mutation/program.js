import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { createHarness, fastCheck } from './harness.js';

const require = createRequire(import.meta.url);

/** In the bundle, each test file keeps its own URL, for its fixtures, and its own hooks. */
const testFiles = {
  name: 'test-files',
  transform(code, id) {
    const placed = code.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(id)));
    if (!id.endsWith('.test.js')) return placed;
    return `${placed}\nimport { endFile } from 'vitest';\nendFile(${JSON.stringify(id)});`;
  },
};

/** The suite and the instrumented source, as one script. */
export async function bundle() {
  const { aliases } = await import(pathToFileURL('aliases.js'));
  const rolldownOptions = { external: ['vitest', 'fast-check'], treeshake: false, output: { format: 'cjs' } };
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [testFiles],
    resolve: { alias: aliases },
    build: { ssr: 'mutation/suite.js', write: false, rolldownOptions },
  });
  return output[0].code;
}

/**
 * Stryker's switches and counters are function calls, which take most of a test's time, so they become plain
 * expressions on `probe`. Each counter also spends one step, and running out of steps ends an endless loop.
 * Returns what loads the script afresh and lists its tests.
 */
export function compile(script, probe, { coverage }) {
  const step = '--probe.steps < 0 && probe.stop()';
  const mark = (ids) => ids.replace(/"(\d+)"/g, 'probe.reached[$1] = 1');
  const body = script
    .replace(/stryMutAct_\w+(?:\$\d+)?\("(\d+)"\)/g, `(probe.mutant === $1 && !(${step}))`)
    .replace(/stryCov_\w+(?:\$\d+)?\(("[^)]+)\)/g, (_, ids) => (coverage ? `(${mark(ids)}, ${step})` : `(${step})`));
  const program = new Function('require', 'probe', body);
  return () => {
    const harness = createHarness();
    program((name) => ({ vitest: harness, 'fast-check': fastCheck })[name] ?? require(name), probe);
    return harness.tests;
  };
}
