// Stryker's own Vitest runner starts a worker for each mutant, which takes hours. This one bundles the source with its
// tests once, and runs them in its own process. It counts steps and not time, so a busy machine kills no mutant.
import { readFileSync, writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { declareValuePlugin, PluginKind } from '@stryker-mutator/api/plugin';
import { bundle, compile } from './program.js';

/** Only one worker makes the first run, with no mutant. It leaves what each test cost here, for the others. */
const COSTS = 'costs.json';
const NO_MUTANT = -1;
/** A test that needs more, such as one that plays for an hour, is too slow to run for each mutant and is left out. */
const MOST_STEPS = { core: 3_000_000, net: 10_000_000 };
const allowedSteps = (usual) => 20 * usual + 1_000_000;
/** In milliseconds. */
const QUICK = 30;

/** The tests of tickwise/net play whole matches, which is too slow for the mutants of the core. */
const partOf = (file) => (/[\\/](src|test)[\\/]net[\\/]/.test(file) ? 'net' : 'core');

const probe = {
  mutant: NO_MUTANT,
  steps: 0,
  reached: new Uint8Array(100_000),
  stop() {
    throw new Error('Out of steps');
  },
};
let script;
let load;
let tests;
let costs;

/** Gives the failure, if there is one. No test here waits for a timer, so one that outlasts its microtasks is stuck. */
async function attempt(run, steps) {
  probe.steps = steps;
  try {
    const result = run();
    const stuck = () => Promise.reject(new Error('The test never ends'));
    if (result instanceof Promise) await Promise.race([result, setImmediate().then(stuck)]);
  } catch (error) {
    return String(error).slice(0, 500);
  }
}

async function measure(run, steps) {
  probe.reached.fill(0);
  const before = process.cpuUsage();
  const failure = await attempt(run, steps);
  const { user, system } = process.cpuUsage(before);
  const reached = {};
  for (let id = probe.reached.indexOf(1); id >= 0; id = probe.reached.indexOf(1, id + 1)) reached[id] = 1;
  return { failure, reached, steps: steps - probe.steps, ms: (user + system) / 1000 };
}

async function dryRun() {
  let listed;
  const loading = await measure(() => (listed = compile(script, probe, { coverage: true })()), MOST_STEPS.core);
  if (loading.failure) return { status: 'error', errorMessage: loading.failure };
  const runs = [];
  for (const [id, { name, run, file }] of listed.entries()) {
    const part = partOf(file);
    const cost = await measure(run, MOST_STEPS[part]);
    if (cost.steps > MOST_STEPS[part]) continue;
    runs.push({ id: String(id), name, part, ...cost });
    // Stryker would load afresh and run every test for a mutant that loading reaches. That is kept for those that
    // nothing else reaches.
    if (part === 'core') for (const mutant in cost.reached) delete loading.reached[mutant];
  }
  const quickestFirst = runs.map(({ reached, ...cost }) => cost).sort((a, b) => a.ms - b.ms);
  writeFileSync(COSTS, JSON.stringify({ loading: loading.steps, tests: quickestFirst }));
  return {
    status: 'complete',
    tests: runs.map(({ id, name, ms, failure }) => ({
      id,
      name,
      status: failure ? 1 : 0,
      timeSpentMs: ms,
      failureMessage: failure,
    })),
    mutantCoverage: { static: loading.reached, perTest: Object.fromEntries(runs.map((run) => [run.id, run.reached])) },
  };
}

function reload(mutant) {
  probe.mutant = mutant;
  tests = undefined;
  return attempt(() => (tests = load()), allowedSteps(costs.loading));
}

function runTest({ id, steps }, mutant) {
  probe.mutant = mutant;
  return attempt(tests[id]?.run, allowedSteps(steps));
}

const caught = (failureMessage, killedBy, nrOfTests) =>
  probe.steps < 0
    ? { status: 'timeout', reason: 'Out of steps' }
    : { status: 'killed', failureMessage, killedBy, nrOfTests };

async function mutantRun(options) {
  const { activeMutant, testFilter, reloadEnvironment, mutantActivation } = options;
  load ??= compile(script, probe, { coverage: false });
  costs ??= JSON.parse(readFileSync(COSTS, 'utf8'));
  const mutant = Number(activeMutant.id);
  const fresh = reloadEnvironment || !tests;
  const broken = fresh && (await reload(mutantActivation === 'static' ? mutant : NO_MUTANT));
  if (broken) return caught(broken, [], 0);

  const wanted = testFilter && new Set(testFilter);
  const own = partOf(activeMutant.fileName);
  const chosen = costs.tests.filter(({ id, part }) => part === own && (wanted?.has(id) ?? true));
  for (const [index, test] of chosen.entries()) {
    const failure = await runTest(test, mutant);
    if (!failure) continue;
    const result = caught(failure, [test.id], index + 1);
    // An earlier mutant may have spoilt what tests share, and then the test fails without this one too.
    if (!fresh && (await runTest(test, NO_MUTANT))) return mutantRun({ ...options, reloadEnvironment: true });
    // Mutants come in the order of the source, and neighbours tend to fail the same tests.
    if (test.ms < QUICK) costs.tests.unshift(...costs.tests.splice(costs.tests.indexOf(test), 1));
    return result;
  }
  return { status: 'survived', nrOfTests: chosen.length };
}

async function init() {
  script = await bundle();
}

const runner = { capabilities: () => ({ reloadEnvironment: true }), init, dryRun, mutantRun };
export const strykerPlugins = [declareValuePlugin(PluginKind.TestRunner, 'bundled', runner)];
