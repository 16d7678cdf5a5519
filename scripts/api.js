// Lists the public API from the built declarations. Run as a program, it rewrites docs/api.txt, unless the API
// has lost something that was released.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';

const typesOf = (path, from = '.') => posix.join(posix.dirname(from), path).replace(/\.js$/, '.d.ts');

/** A file's declarations by name, where each name that it imports comes from, and whether each export is a value. */
function parse(file) {
  const text = readFileSync(file, 'utf8').replace(/^ *\/\*[\s\S]*?\*\/\n/gm, '');
  const [declared, imported, exported] = [new Map(), new Map(), new Map()];
  for (const statement of text.split(/\n(?=\w)/)) {
    if (/^export (\*|(type )?\{.+\};)/.test(statement)) throw new Error(`Name each export with its file: ${statement}`);
    const [, verb, names, path] = /^(import|export)(?: type)? \{(.*)\} from '(\..*)'/.exec(statement) ?? [];
    for (const part of names?.match(/\w[^,]*/g) ?? []) {
      const [original, name = original] = part
        .replace(/\btype /, '')
        .trim()
        .split(' as ');
      imported.set(name, [typesOf(path, file), original]);
      if (verb === 'export') exported.set(name, !/^(export )?type /.test(statement) && !part.startsWith('type '));
    }
    const [, open, name] =
      /^(export )?(?:declare )?(?:function|const|(?:abstract )?class|interface|type) (\w+)/.exec(statement) ?? [];
    if (name)
      declared.set(name, [...(declared.get(name) ?? []), statement.replace(/^(export )?(declare )?/, '').trim()]);
    if (open) exported.set(name, !/^export (interface|type)/.test(statement));
  }
  return { declared, imported, exported };
}

function find(file, name) {
  const { declared, imported } = parse(file);
  if (declared.has(name)) return { file, name, text: declared.get(name).join('\n') };
  return imported.has(name) ? find(...imported.get(name)) : undefined;
}

/** For each entry point, the declarations of its exports. */
export function entryPoints() {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  return Object.entries(exports)
    .filter(([, path]) => path.endsWith('.js'))
    .map(([subpath, path]) => ({
      entry: posix.join('tickwise', subpath),
      exports: [...parse(typesOf(path)).exported]
        .map(([name, isValue]) => ({ ...find(typesOf(path), name), isValue }))
        .sort((a, b) => (a.name < b.name ? -1 : 1)),
    }));
}

/** Every export, then the types that they are made of: a change to one of those changes the API too. */
export function listing() {
  const entries = entryPoints();
  const reached = new Map(entries.flatMap(({ exports }) => exports).map((found) => [found.text, found]));
  const exportCount = reached.size;
  for (const { file, text } of reached.values()) {
    const code = text.replace(/(['"]).*?\1|\w+\??[:(]/g, '');
    for (const word of new Set(code.match(/\w+/g))) {
      const found = find(file, word);
      if (found && !reached.has(found.text)) reached.set(found.text, found);
    }
  }
  const parts = [...reached.values()].slice(exportCount).sort((a, b) => (a.name + a.text < b.name + b.text ? -1 : 1));
  const sections = [...entries, { entry: 'Not exported', exports: parts }];
  return sections
    .map(({ entry, exports }) => `# ${entry}\n\n${exports.map(({ text }) => text).join('\n')}\n`)
    .join('\n');
}

/** What the compiler says against the built package, given the released declarations and program. Empty if all fits. */
export function breaks(project = 'test/release') {
  const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', project], { encoding: 'utf8' });
  return tsc.status === 0 ? '' : `${tsc.stdout}${tsc.stderr}` || 'The compiler did not run.';
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const errors = breaks();
  if (errors) {
    console.error(
      `${errors}\nThe API may only gain, and this would break a released program. docs/api.txt is unchanged.`,
    );
    process.exitCode = 1;
  } else writeFileSync('docs/api.txt', listing());
}
