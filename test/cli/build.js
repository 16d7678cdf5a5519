import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** Compiles the command, the core and the replay module as a release does, into a new folder under .cache. */
export function buildCommand() {
  mkdirSync(join(root, '.cache'), { recursive: true });
  const folder = mkdtempSync(join(root, '.cache', 'cli-'));
  const config = {
    extends: join(root, 'tsconfig.build.json'),
    compilerOptions: { outDir: 'dist', declaration: false, noCheck: true },
    include: ['src/cli', 'src/index.ts', 'src/replay/index.ts'].map((path) => join(root, path)),
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  execFileSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), '-p', folder]);
  // With the package's own manifest, a module in the folder imports this build as 'tickwise'.
  copyFileSync(join(root, 'package.json'), join(folder, 'package.json'));
  return folder;
}
