import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const OLDEST = 'engines/node_modules/typescript-oldest';
const GAME = '.cache/oldest-typescript';

beforeAll(() => {
  rmSync(GAME, { recursive: true, force: true });
  for (const part of ['package.json', 'dist']) {
    cpSync(part, `${GAME}/node_modules/tickwise/${part}`, { recursive: true, filter: (path) => !path.endsWith('.js') });
  }
  const entries = Object.keys(manifest.exports).filter((subpath) => !subpath.endsWith('.json'));
  writeFileSync(`${GAME}/package.json`, '{ "type": "module" }');
  writeFileSync(
    `${GAME}/game.ts`,
    `${entries.map((subpath, index) => `export * as part${index} from 'tickwise${subpath.slice(1)}';`).join('\n')}
    import { button, createInput, manual } from 'tickwise';
    import { record } from 'tickwise/replay';
    const input = createInput({ jump: button(['Space']) }, { source: manual() });
    export const file = new Blob([record(input).save()]);
    // @ts-expect-error There is no such key.
    button(['Spacebar']);`,
  );
});

test.each(['bundler', 'node10'])(
  'the oldest TypeScript reads every declaration, resolved by %s',
  (moduleResolution) => {
    const compilerOptions = {
      moduleResolution,
      module: 'ESNext',
      target: 'ES2022',
      strict: true,
      noEmit: true,
      types: [],
    };
    writeFileSync(`${GAME}/tsconfig.json`, JSON.stringify({ compilerOptions, files: ['game.ts'] }));
    const { stdout, status } = spawnSync(process.execPath, [`${OLDEST}/bin/tsc`, '-p', GAME], { encoding: 'utf8' });
    expect([stdout, status]).toEqual(['', 0]);
  },
);

test('the manual names that TypeScript', () => {
  const [major, minor] = JSON.parse(readFileSync(`${OLDEST}/package.json`, 'utf8')).version.split('.');
  expect(readFileSync('README.md', 'utf8').match(/TypeScript \d+\.\d+/)?.[0]).toBe(`TypeScript ${major}.${minor}`);
});

test("no peer's version can fail an install, and npm has no script to warn about", () => {
  expect(Object.values(manifest.peerDependencies).filter((range) => range !== '*')).toEqual([]);
  expect(Object.keys(manifest.scripts).filter((name) => /^(prepare|(pre|post)?install)$/.test(name))).toEqual([]);
});
