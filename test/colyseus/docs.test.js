import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';

test('the snippets of docs/colyseus.md compile together against the real Colyseus', () => {
  const folder = `colyseus/.cache/snippets-${process.pid}`;
  mkdirSync(folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const snippets = [...readFileSync('docs/colyseus.md', 'utf8').matchAll(/^```ts\n\/\/ (\w+\.ts)\n([\s\S]*?)^```/gm)];
  expect(snippets.map(([, name]) => name)).toEqual(['game.ts', 'room.ts', 'page.ts', 'recording.ts']);
  for (const [, name, code] of snippets) writeFileSync(`${folder}/${name}`, code);
  writeFileSync(`${folder}/globals.d.ts`, 'declare const canvas: HTMLCanvasElement;');
  const config = { extends: '../../tsconfig.json', compilerOptions: { noImplicitOverride: false }, include: ['*.ts'] };
  writeFileSync(`${folder}/tsconfig.json`, JSON.stringify(config));

  const tsc = ['node_modules/typescript/bin/tsc', '-p', folder];
  const { stdout, status } = spawnSync(process.execPath, tsc, { encoding: 'utf8' });
  expect([stdout, status]).toEqual(['', 0]);
});
