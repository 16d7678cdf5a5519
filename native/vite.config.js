import { fileURLToPath } from 'node:url';
import { aliases } from '../aliases.js';

// Node 20 cannot run TypeScript, so the game is bundled into native/dist first.
export default {
  root: fileURLToPath(new URL('.', import.meta.url)),
  logLevel: 'warn',
  resolve: { alias: aliases },
  build: { ssr: 'main.ts', target: 'node20' },
};
