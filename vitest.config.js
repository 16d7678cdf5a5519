import { defineConfig } from 'vitest/config';
import { aliases } from './aliases.js';

const project = (name, test) => ({ resolve: { alias: aliases }, test: { name, ...test } });
const inBrowser = 'test/**/*.browser.test.js';

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project('node', {
        include: ['test/**/*.test.js'],
        exclude: [inBrowser, '**/node_modules'],
        testTimeout: 120_000,
      }),
      project('browser', {
        include: [inBrowser],
        exclude: ['**/node_modules'],
        globalSetup: 'test/support/server.js',
        testTimeout: 120_000,
        hookTimeout: 120_000,
        expect: { poll: { timeout: 20_000 } },
      }),
    ],
  },
});
