// Bundles Arena's page and server, since Node 20 cannot run TypeScript. The argument is the folder, by default dist.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { aliases } from '../aliases.js';

const here = fileURLToPath(new URL('.', import.meta.url));
const outDir = resolve(here, process.argv[2] ?? 'dist');
const common = { root: `${here}arena`, configFile: false, logLevel: 'warn', resolve: { alias: aliases } };
const rolldownOptions = { input: [`${here}arena/main.ts`, `${here}arena/match.ts`] };

await build({ ...common, build: { outDir, emptyOutDir: true, ssr: true, target: 'node20', rolldownOptions } });
await build({ ...common, build: { outDir: `${outDir}/page`, emptyOutDir: true } });
