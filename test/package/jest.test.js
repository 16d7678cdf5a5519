import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';

const GAME = 'test/jest';

test('the recipe for Jest runs against the built package', () => {
  const installed = `${GAME}/node_modules/tickwise`;
  rmSync(installed, { recursive: true, force: true });
  for (const part of ['package.json', 'dist']) cpSync(part, `${installed}/${part}`, { recursive: true });
  const jest = ['node_modules/jest/bin/jest.js', '--json', '--runInBand', '--no-watchman'];
  const { stdout, stderr } = spawnSync(process.execPath, jest, { cwd: GAME, encoding: 'utf8' });
  expect(JSON.parse(stdout), stderr).toMatchObject({ success: true, numPassedTests: 1 });
});

test('the manual shows its configuration as it is', () => {
  expect(readFileSync('docs/testing.md', 'utf8')).toContain(readFileSync(`${GAME}/jest.config.js`, 'utf8'));
});
