import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A bad line to a port on loopback. `stall` holds all bytes back, and `cut` resets every connection and refuses new ones. */
export async function createProxy(port) {
  const sockets = new Set();
  let state = 'open';
  const server = createServer({ noDelay: true }, (near) => {
    if (state === 'cut') return near.destroy();
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('data', (bytes) => to.write(bytes));
      from.on('error', () => {});
      from.on('close', () => {
        sockets.delete(from);
        to.end();
      });
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const change = (next, method) => () => {
    state = next;
    for (const socket of sockets) socket[method]();
  };
  const cut = change('cut', 'destroy');
  return {
    port: server.address().port,
    stall: change('stalled', 'pause'),
    cut,
    mend: change('open', 'resume'),
    close() {
      cut();
      server.close();
    },
  };
}
