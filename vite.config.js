import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { aliases } from './aliases.js';
import { classicScript } from './scripts/standalone.js';

const root = fileURLToPath(new URL('examples', import.meta.url));
const pages = ['.', ...readdirSync(root)].map((folder) => `${root}/${folder}/index.html`).filter(existsSync);

export default defineConfig({
  root,
  base: './',
  resolve: { alias: aliases },
  plugins: [classicScript()],
  // Phaser is one chunk of 1.4 MB.
  build: { chunkSizeWarningLimit: 1600, outDir: '../site', emptyOutDir: true, rolldownOptions: { input: pages } },
});
