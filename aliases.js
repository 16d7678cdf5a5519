import { fileURLToPath } from 'node:url';

const source = fileURLToPath(new URL('src', import.meta.url));

/** Examples and tests import the package by its name, as users do, and get the source. */
export const aliases = [
  { find: /^tickwise$/, replacement: `${source}/index.ts` },
  { find: /^tickwise\/phaser$/, replacement: `${source}/engines/phaser.ts` },
  { find: /^tickwise\/(\w+)$/, replacement: `${source}/$1/index.ts` },
  { find: /^#hints$/, replacement: `${source}/core/check/hints.ts` },
  // Only engines/ installs Phaser, so that an install from git does not fetch it.
  { find: /^phaser$/, replacement: `${source}/../engines/node_modules/phaser/dist/phaser.esm.min.js` },
];
