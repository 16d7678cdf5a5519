// Installs the package as users do, from a tarball and from a git URL, and runs it.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { brokenLinks } from './links.js';

const { name, version, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
// The game has no React, which only that entry point needs.
const entries = Object.keys(exports).filter((subpath) => !['./react', './package.json'].includes(subpath));
const PROGRAM = `
  import assert from 'node:assert';
  import { button, createInput, manual } from 'tickwise';
  ${entries.map((subpath) => `import '${name}${subpath.slice(1)}';`).join('\n')}
  const source = manual();
  const input = createInput({ jump: button(['Space']) }, { source });
  source.press('Space');
  input.tick();
  assert(input.actions.jump.pressed);`;

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, stdio: ['ignore', 'inherit', 'inherit'] });
const scratch = mkdtempSync(join(tmpdir(), 'tickwise-'));
try {
  run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch);
  const tarball = join(scratch, `${name}-${version}.tgz`);
  run('.', 'npx', 'publint', '--strict', tarball);
  run('.', 'npx', 'attw', tarball, '--profile', 'esm-only', '--quiet');

  // A repository of the files as they are now, committed or not.
  const repository = join(scratch, 'tickwise.git');
  const git = (...args) => run('.', 'git', `--git-dir=${repository}`, '--work-tree=.', ...args);
  run('.', 'git', 'init', '--quiet', '--bare', repository);
  git('add', '--all');
  git('-c', 'user.name=Tickwise', '-c', 'user.email=', 'commit', '--quiet', '--no-gpg-sign', '--message=Check');

  for (const [kind, spec] of Object.entries({ tarball, git: `git+${pathToFileURL(repository)}` })) {
    const game = join(scratch, kind);
    mkdirSync(game);
    writeFileSync(join(game, 'package.json'), '{ "type": "module" }');
    writeFileSync(join(game, 'game.js'), PROGRAM);
    run(game, 'npm', 'install', '--no-audit', '--no-fund', spec);
    run(game, process.execPath, 'game.js');
    run(game, join(game, 'node_modules/.bin/tickwise'), '--version');
    assert.deepEqual(brokenLinks(join(game, 'node_modules', name)), []);
    console.log(`It installs and runs from ${kind}.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
