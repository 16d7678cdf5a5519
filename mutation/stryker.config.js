// Paths are from the root of the repository, where `npm run mutate` runs.
export default {
  plugins: ['./mutation/runner.js'],
  testRunner: 'bundled',
  mutate: ['src/{core,net}/**/*.ts'],
  ignorePatterns: ['/*', '!/docs', '!/src', '!/test', '!/mutation', '!/*.js', '!/package.json'],
  // Stryker rewrites a tsconfig through a compiler API that TypeScript 7 does not have.
  tsconfigFile: 'none.json',
  tempDirName: '.cache/stryker',
  jsonReporter: { fileName: '.cache/mutation.json' },
  reporters: ['clear-text', 'json', 'progress-append-only'],
  clearTextReporter: { reportTests: false, logTests: false },
  // The runner ends endless loops by counting steps. These limits are a last resort, far past what load can cause.
  timeoutMS: 300_000,
  dryRunTimeoutMinutes: 30,
  concurrency: 2,
  thresholds: { break: 90 },
};
