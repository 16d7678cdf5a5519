// A server process for capacity.js. It answers each request: 'tick' or 'totals'.
import { serve } from './game.js';

const { port, rooms } = await serve();

function tick() {
  for (const room of rooms) room.tick();
  return 'done';
}

function totals() {
  const { user, system } = process.cpuUsage();
  const dashes = rooms.flatMap(({ state }) => [...state.players]).reduce((sum, player) => sum + player.dashes, 0);
  return { microseconds: user + system, dashes };
}

// The bots wrote to their sockets before this message, so their input has been read by the next turn of the event loop.
process.on('message', (request) =>
  setImmediate(() => {
    process.send(request === 'tick' ? tick() : totals());
  }),
);
process.on('disconnect', () => process.exit());
process.send(port);
