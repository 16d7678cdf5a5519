import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';

/** Compiles the released program into `folder`, inside the package, where `tickwise` names the built package. */
export function buildProgram(folder) {
  const flags = ['-p', 'test/release', '--noEmit', 'false', '--rootDir', 'test/release', '--outDir', folder];
  const { stdout, status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], {
    encoding: 'utf8',
  });
  expect([stdout, status]).toEqual(['', 0]);
}
