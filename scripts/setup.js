// Installs the dependencies of the root package, or of the folders given, unless they are current.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

for (const folder of process.argv.length > 2 ? process.argv.slice(2) : ['.']) {
  if (changedAt(join(folder, 'node_modules/.package-lock.json')) < changedAt(join(folder, 'package-lock.json'))) {
    execSync('npm ci --include=dev --no-audit --no-fund', { cwd: folder, stdio: 'inherit' });
  }
}
