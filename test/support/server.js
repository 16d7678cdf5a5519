import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { aliases } from '../../aliases.js';
import { classicScript } from '../../scripts/standalone.js';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** Serves the whole repository for one test run, on a free port. Tests get its address by `inject('origin')`. */
export default async function serve(project) {
  const cacheDir = `${root}/.cache/vite-${process.pid}`;
  const server = await createServer({
    root,
    cacheDir,
    configFile: false,
    plugins: [classicScript()],
    logLevel: 'error',
    resolve: { alias: aliases },
    // Bundling a dependency that is found late reloads the page, in the middle of a test.
    optimizeDeps: { noDiscovery: true, include: ['react', 'react/jsx-dev-runtime', 'react-dom/client'] },
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  await server.listen();
  project.provide('origin', `http://127.0.0.1:${server.httpServer.address().port}`);
  return async () => {
    await server.close();
    rmSync(cacheDir, { recursive: true, force: true });
  };
}
