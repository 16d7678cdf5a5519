// What becomes of presses on a bad line: real Colyseus and real sockets, on a simulated clock.
import { setTimeout as sleep } from 'node:timers/promises';
import { createLoop } from 'tickwise';
import { Client } from '../../colyseus/library.js';
import { createProxy } from '../../test/colyseus/proxy.js';
import { joinBots, serve } from './game.js';

const TICK = 1000 / 60;
const TAP_EVERY = 15;
/** In ticks. The trouble begins at `TROUBLE`, and the bots tap until `LAST_TAP`. */
const TROUBLE = 120;
const LAST_TAP = 420;
const END = 480;

const RECONNECTION = { minUptime: 0, minDelay: 50, maxDelay: 50, maxRetries: 200 };

const LINES = {
  'A good connection': {},
  'A stall of 1.5 s': { trouble: 'stall', ticks: 90 },
  'A disconnect of 1 s': { trouble: 'cut', ticks: 60 },
};

async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 2000) throw new Error('The bots did not get there in time.');
    await sleep(5);
  }
}

async function playMatch({ port, rooms }, kind, { trouble, ticks }) {
  const line = await createProxy(port);
  const bots = await joinBots(new Client(`http://127.0.0.1:${line.port}`), kind, RECONNECTION);
  const room = rooms.at(-1);
  const loops = bots.map(({ sender }) => createLoop(sender, { tick() {} }));
  const count = () => room.state.players.reduce((sum, { dashes }) => sum + dashes, 0);
  let made = 0;
  let lastArrival = 0;

  for (let tick = 0; tick < END; tick++) {
    const troubled = trouble && tick >= TROUBLE && tick < TROUBLE + ticks;
    if (trouble && tick === TROUBLE) line[trouble]();
    if (trouble === 'cut' && tick === TROUBLE) await until(() => bots.every((bot) => !bot.room.connection.isOpen));
    if (trouble && tick === TROUBLE + ticks) {
      line.mend();
      await until(() => bots.every((bot) => !bot.room.reconnection.isReconnecting));
    }
    const taps = tick > 0 && tick <= LAST_TAP && tick % TAP_EVERY === 0;
    for (const [seat, bot] of bots.entries()) {
      bot.play(tick, taps);
      loops[seat].frame(tick * TICK);
      if (taps) made++;
    }
    // A ping is answered after all that was sent before it.
    if (!troubled) await Promise.all(bots.map((bot) => new Promise((done) => bot.room.ping(done))));
    const before = count();
    room.tick();
    if (count() > before) lastArrival = tick;
  }
  for (const bot of bots) bot.room.reconnection.enabled = false;
  await room.disconnect();
  line.close();
  return { kept: `${count()} of ${made}`, delay: `${Math.round((lastArrival - LAST_TAP) * TICK)} ms` };
}

export async function presses() {
  const host = await serve();
  const rows = [];
  for (const [name, line] of Object.entries(LINES)) {
    const both = [await playMatch(host, 'stock', line), await playMatch(host, 'tickwise', line)];
    rows.push([`${name}: presses kept`, ...both.map(({ kept }) => kept)]);
    rows.push([`${name}: delay of the last press`, ...both.map(({ delay }) => delay)]);
  }
  await host.server.gracefullyShutdown(false);
  return rows;
}
