// Stryker's own Vitest runner starts a worker for each mutant, which takes hours. This one bundles the core with its
// tests once, and runs them in its own process.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { declareValuePlugin, PluginKind } from '@stryker-mutator/api/plugin';
import { determineHitLimitReached, toMutantRunResult } from '@stryker-mutator/api/test-runner';
import fc from 'fast-check';
import { build } from 'vite';
import { createHarness } from './harness.js';

globalThis.__stryker__ ??= {};
const stryker = globalThis.__stryker__;
const require = createRequire(import.meta.url);
let program;
let tests;

async function init() {
  // A mutant that lives runs every test that reaches it, so properties get few runs, and no shrinking.
  fc.configureGlobal({ endOnFailure: true, numRuns: 20 });
  const { aliases } = await import(pathToFileURL('aliases.js'));
  const rolldownOptions = { external: ['vitest', 'fast-check'], treeshake: false, output: { format: 'cjs' } };
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: aliases },
    build: { ssr: 'mutation/suite.js', write: false, rolldownOptions },
  });
  program = new Function('require', output[0].code);
}

function load() {
  const harness = createHarness();
  tests = undefined;
  program((name) => (name === 'vitest' ? harness : name === 'fast-check' ? fc : require(name)));
  tests = harness.tests;
}

function attempt({ id, name, run }) {
  const began = performance.now();
  try {
    run();
    return { id, name, status: 0, timeSpentMs: performance.now() - began };
  } catch (error) {
    return { id, name, status: 1, timeSpentMs: 0, failureMessage: String(error) };
  }
}

function dryRun() {
  load();
  const results = tests.map((test) => {
    stryker.currentTestId = test.id;
    return attempt(test);
  });
  stryker.currentTestId = undefined;
  return { status: 'complete', tests: results, mutantCoverage: stryker.mutantCoverage };
}

function mutantRun({ activeMutant, testFilter, reloadEnvironment, mutantActivation, hitLimit }) {
  Object.assign(stryker, { activeMutant: undefined, hitLimit, hitCount: 0 });
  if (mutantActivation === 'static') stryker.activeMutant = activeMutant.id;
  const results = reloadEnvironment || !tests ? [attempt({ id: '0', name: 'loading', run: load })] : [];
  stryker.activeMutant = activeMutant.id;
  for (const test of testFilter?.map((id) => tests?.[id]) ?? tests ?? []) {
    if (results.at(-1)?.status) break;
    results.push(attempt(test));
  }
  return toMutantRunResult(
    determineHitLimitReached(stryker.hitCount, hitLimit) ?? { status: 'complete', tests: results },
  );
}

const runner = { capabilities: () => ({ reloadEnvironment: true }), init, dryRun, mutantRun };
export const strykerPlugins = [declareValuePlugin(PluginKind.TestRunner, 'bundled', runner)];
