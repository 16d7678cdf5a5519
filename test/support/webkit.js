import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { vi } from 'vitest';
import { findProgram } from '../../scripts/programs.js';
import { end } from './x11.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** WebKitGTK's MiniBrowser on an X display, as one page with `goto`, `evaluate` and `close`. */
export async function launchWebKit(display) {
  const port = await freePort();
  // A virtual display has no GPU and no accessibility bus.
  const settings = { GDK_BACKEND: 'x11', WEBKIT_DISABLE_COMPOSITING_MODE: '1', NO_AT_BRIDGE: '1' };
  const driver = spawn(findProgram('webkit'), ['--host=127.0.0.1', `--port=${port}`], {
    env: { ...process.env, ...settings, DISPLAY: display },
    stdio: 'ignore',
  });

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  try {
    await vi.waitFor(() => send('GET', '/status'), { timeout: 60_000 });
    const { sessionId } = await send('POST', '/session', { capabilities: {} });
    const session = `/session/${sessionId}`;
    return {
      goto: (url) => send('POST', `${session}/url`, { url }),
      evaluate: (work, ...args) =>
        send('POST', `${session}/execute/sync`, { script: `return (${work})(...arguments)`, args }),
      close: () => send('DELETE', session).finally(() => end(driver)),
    };
  } catch (error) {
    await end(driver);
    throw error;
  }
}
