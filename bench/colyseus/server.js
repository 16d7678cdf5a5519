// A server process for capacity.js. Each message is a tick, and the answer has the CPU time so far.
import { serve } from './game.js';

const { port, rooms } = await serve();

// The bots wrote to their sockets before this message, so their input has been read by the next turn of the event loop.
process.on('message', (wantsTotals) =>
  setImmediate(() => {
    if (!wantsTotals) for (const room of rooms) room.tick();
    if (!wantsTotals) return process.send(0);
    const { user, system } = process.cpuUsage();
    const dashes = rooms.flatMap(({ state }) => [...state.players]).reduce((sum, player) => sum + player.dashes, 0);
    process.send({ microseconds: user + system, dashes });
  }),
);
process.on('disconnect', () => process.exit());
process.send(port);
