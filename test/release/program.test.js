import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { buildProgram } from './build.js';

const FOLDER = '.cache/release-node';
const RUN = `${FOLDER}/run.tickwise`;
const { bin, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const node = (args, input) => spawnSync(process.execPath, args, { encoding: 'utf8', input });
const tickwise = (words, input) => node([bin.tickwise, ...words.split(' ')], input);
let headless;

beforeAll(() => {
  buildProgram(FOLDER);
  headless = node([`${FOLDER}/program/headless.js`, RUN]);
}, 120_000);

test('a program written against 0.1.0 compiles against the built package, and runs', () => {
  expect(headless).toMatchObject({ stdout: 'done\n', stderr: '', status: 0 });
});

test.each([
  [`info ${RUN} --recover -q`, 0, '20 ticks at 50 Hz'],
  [`dump ${RUN} --quiet`, 0, '{"tick":2,"player":0,"action":"jump","down":true,"pressed":true,"steps":1'],
  [`diff ${RUN} - --json`, 0, '{'],
  [`diff ${RUN} test/replay/fixtures/version-1.tickwise`, 1, 'Header'],
  [`verify ${RUN} ${FOLDER}/program/game.js --rollback --json`, 0, '{"ok":true,"replay":{"ok":true,"ticks":20'],
  ['info package.json --json', 2, '{"error":{"code":'],
  ['-h', 0, 'verify'],
  ['--help', 0, 'verify'],
  ['-v', 0, version],
  ['--version', 0, version],
])('`tickwise %s` exits with %i, as in 0.1.0', (words, status, printed) => {
  expect(tickwise(words, readFileSync(RUN))).toMatchObject({ status, stdout: expect.stringContaining(printed) });
});
