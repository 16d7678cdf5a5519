import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';

const COPY = resolve('.cache/release-guard');

/** Runs `npm run api` on a copy of the built package, with each `[pattern, replacement]` made in its declarations. */
function approve(...edits) {
  rmSync(COPY, { recursive: true, force: true });
  mkdirSync(`${COPY}/docs`, { recursive: true });
  // Without the released program, the declarations alone have to notice.
  const kept = ['compare.ts', 'tsconfig.json', 'fixtures/api-0.1.0.ts', 'program/game.ts'].map(
    (name) => `test/release/${name}`,
  );
  for (const path of ['package.json', 'tsconfig.base.json', 'scripts/api.js', ...kept]) cpSync(path, `${COPY}/${path}`);
  symlinkSync(resolve('node_modules'), `${COPY}/node_modules`, 'junction');
  cpSync('dist', `${COPY}/dist`, { recursive: true, filter: (path) => !path.endsWith('.js') });

  const files = readdirSync(`${COPY}/dist`, { recursive: true }).filter((name) => name.endsWith('.d.ts'));
  for (const [pattern, replacement] of edits) {
    const matching = files
      .map((name) => `${COPY}/dist/${name}`)
      .filter((file) => readFileSync(file, 'utf8').match(pattern));
    expect(matching, `${pattern}`).not.toEqual([]);
    for (const file of matching) writeFileSync(file, readFileSync(file, 'utf8').replace(pattern, replacement));
  }
  const { status, stderr } = spawnSync(process.execPath, ['scripts/api.js'], { cwd: COPY, encoding: 'utf8' });
  return { status, stderr, listed: existsSync(`${COPY}/docs/api.txt`) };
}

const gains = (type, member) => [new RegExp(`interface ${type}\\b[^{]*\\{\\n`), `$&    ${member};\n`];

test('`npm run api` accepts additions', () => {
  const result = approve(
    [/export declare function sameSnapshot\(/, 'export declare function sameSnapshot(all: Uint8Array[]): boolean;\n$&'],
    [/(function rumble\(source: BrowserSource)/, '$1 | string'],
    [/export \{ sameSnapshot/, 'export declare const extra: number;\n$&'],
    [/\bLoadOptions\b/g, 'OpenOptions'],
    gains('InputOptions', 'readonly extra?: number'),
    gains('Tickable', 'extra?(): void'),
    gains('Input', 'another(): void'),
    gains('Button', 'readonly extra: number'),
  );
  expect(result).toEqual({ status: 0, stderr: '', listed: true });
});

test('`npm run api` refuses each kind of break, and leaves the listing alone', () => {
  const BREAKS = {
    'an export that is gone': [[/\bsameSnapshot\b/g, 'equalSnapshots'], 'core.sameSnapshot('],
    'a type that is gone': [[/\bSkipped\b/g, 'Ignored'], "from 'tickwise/bindings'"],
    'an option that is gone': [[/ +readonly swipeDistance\?.*\n/, ''], 'Lost<ReleasedBrowserOptions'],
    'an option that is now required': [[/readonly strong\?/, 'readonly strong'], 'takes<ReleasedRumbleOptions'],
    'a member that is gone': [[/ +readonly originalTicks.*\n/, ''], 'gives<ReleasedFinding'],
    'a narrower parameter': [[/(function loadRecording\(bytes: )[^,]*/, '$1Uint8Array'], 'replay.loadRecording('],
    'a narrower parameter of a method': [[/frame\(now: number/, 'frame(now: 0'], 'gives<ReleasedLoop,'],
    'a wider result': [[/(function isWaiting.*): boolean/, '$1: boolean | undefined'], 'core.isWaiting<'],
    'a new duty for a hand-made object': [gains('Tickable', 'extra(): void'), 'takes<ReleasedTickable'],
    'a fifth kind of device': [[/'keyboard' \| 'mouse' \| 'touch' \| 'pad'/g, "$& | 'midi'"], 'gives<ReleasedDevice'],
  };
  const { status, stderr, listed } = approve(...Object.values(BREAKS).map(([edit]) => edit));
  expect({ status, listed }).toEqual({ status: 1, listed: false });

  const lines = readFileSync('test/release/fixtures/api-0.1.0.ts', 'utf8').split('\n');
  const refused = [...stderr.matchAll(/api-0\.1\.0\.ts\((\d+),/g)].map(([, line]) => lines[line - 1]).join('\n');
  expect(Object.keys(BREAKS).filter((name) => !refused.includes(BREAKS[name][1]))).toEqual([]);
});
