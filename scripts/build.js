import { execSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { BUILDS, standalone } from './standalone.js';

// The compiler leaves the output of a deleted file behind.
rmSync('dist', { recursive: true, force: true });
execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
for (const name of Object.keys(BUILDS)) writeFileSync(`dist/${name}`, await standalone(name));
chmodSync('dist/cli/main.js', 0o755);
