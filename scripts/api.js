// Lists the public API from the built declarations. Run as a program, it rewrites docs/api.txt.
import { readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';

const typesOf = (path, from = '.') => posix.join(posix.dirname(from), path).replace(/\.js$/, '.d.ts');

/** A file's declarations by name, where each name that it imports comes from, and whether each export is a value. */
function parse(file) {
  const text = readFileSync(file, 'utf8').replace(/^ *\/\*[\s\S]*?\*\/\n/gm, '');
  const [declared, imported, exported] = [new Map(), new Map(), new Map()];
  for (const statement of text.split(/\n(?=\w)/)) {
    if (statement.startsWith('export *')) throw new Error(`Name each export: ${statement}`);
    const [, verb, names, path] = /^(import|export)(?: type)? \{(.*)\}(?: from '(\..*)')?;/.exec(statement) ?? [];
    for (const part of names?.match(/\w[^,]*/g) ?? []) {
      const [original, name = original] = part
        .replace(/\btype /, '')
        .trim()
        .split(' as ');
      if (path) imported.set(name, [typesOf(path, file), original]);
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

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync('docs/api.txt', listing());
