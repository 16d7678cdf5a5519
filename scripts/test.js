// Gets what the tests need, then runs them. Arguments go to Vitest.
import { spawnSync } from 'node:child_process';
import { installPrograms } from './programs.js';

installPrograms();
const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, vitest, { stdio: 'inherit' }).status ?? 1;
