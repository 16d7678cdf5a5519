import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';

// The compiler leaves the output of a deleted file behind.
rmSync('dist', { recursive: true, force: true });
execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
