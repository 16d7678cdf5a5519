import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('../..', import.meta.url));

/** Applies a block of context, `-` and `+` lines. As a reader would, it needs to find the place once and only once. */
function patch(text, diff) {
  const without = (sign) => diff.replace(new RegExp(`^[${sign}].*\n`, 'gm'), '').replace(/^./gm, '');
  const parts = text.split(without('+'));
  if (parts.length !== 2) throw new Error(`This change fits in ${parts.length - 1} places:\n${diff}`);
  return parts.join(without('-'));
}

/**
 * Follows docs/getting-started.md, and returns the reader's files after each of its blocks, with that block's heading.
 * A block that names a file after its language is added to the end of that file, or changes it if it is a diff.
 */
export function followGuide() {
  const page = readFileSync(join(repository, 'docs/getting-started.md'), 'utf8');
  const stages = [];
  let files = {};
  for (const section of page.split(/^## /m)) {
    for (const [, language, name, code] of section.matchAll(/^```(\w+) (\S+)\n([\s\S]*?)^```/gm)) {
      files = { ...files, [name]: language === 'diff' ? patch(files[name], code) : (files[name] ?? '') + code };
      stages.push({ heading: section.split('\n', 1)[0], files });
    }
  }
  return stages;
}

export function writeFiles(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}

/** Stands in for the guide's `npm install`, with the built package. */
export function install(folder) {
  for (const name of ['tickwise', 'vitest', '@types/node']) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(name === 'tickwise' ? repository : join(repository, 'node_modules', name), link);
  }
}
