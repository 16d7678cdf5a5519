import { spawnSync } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { TickwiseError } from '../../core/check/error.js';
import { checkSimulation, type Simulation } from '../../replay/play/simulation.js';
import { refusal } from '../files.js';

/** A line that is a place and nothing else, or a frame of a stack outside Node. */
const PLACE = /^(?:\s+at (?:.*\()?)?((?:file:\/\/|\/|[A-Z]:\\).+?):(\d+)(?::\d+\)?)?$/m;

/** The file and line at which loading `url` failed. */
function placeOf(error: unknown, url: string): string | undefined {
  const stack = error instanceof Error ? String(error.stack) : '';
  const theirs = stack.split('\n').filter((line) => !line.includes(new URL('../..', import.meta.url).href));
  let found = theirs.join('\n').match(PLACE);
  if (!found && error instanceof SyntaxError) {
    // Node gives the line of a module's syntax error only when nothing catches it. No code runs before that error.
    const script = ['--input-type=module', '--eval', `import ${JSON.stringify(url)}`];
    const options = { encoding: 'utf8', timeout: 10_000 } as const;
    found = spawnSync(process.execPath, [...process.execArgv, ...script], options).stderr.match(PLACE);
  }
  if (!found) return undefined;
  const [, file, line] = found;
  return `${relative('', file.startsWith('file:') ? fileURLToPath(file) : file)}:${line}`;
}

/** Runs the game's module. The simulation is the module itself, or its default export. */
export async function openSimulation(path: string): Promise<Simulation> {
  const url = pathToFileURL(path).href;
  try {
    if ((await stat(path)).isDirectory()) throw new Error('this is a folder, not a module');
    const module = await import(url);
    const simulation = module.step ? module : (module.default ?? module);
    const missing = ['actions', 'create', 'step'].filter((name) => !simulation[name]);
    if (missing.length) throw new Error(`a game's module must export ${missing.join(', ')}`);
    checkSimulation(simulation);
    return simulation;
  } catch (error) {
    const typed =
      (error as TickwiseError | undefined)?.code === 'ERR_UNKNOWN_FILE_EXTENSION' && /\.[cm]?tsx?$/.test(path);
    const place = placeOf(error, url);
    const advice = typed ? '. Compile it first, or use a Node that runs TypeScript (22.18 or later).' : '';
    throw new TickwiseError('module', refusal(path, error, place ? ` (at ${place})` : advice).message);
  }
}
