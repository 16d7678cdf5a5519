// How many players a server process holds, from its CPU time. The bots are in this process, and are not counted.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Client } from '../../colyseus/library.js';
import { joinBots, SEATS } from './game.js';

const PLAYERS = 200;
const TICKS_PER_ROUND = 60;
const TAP_EVERY = 15;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 15;

async function startServer(kind) {
  const child = fork(new URL('server.js', import.meta.url));
  const answer = async () => (await once(child, 'message', { signal: AbortSignal.timeout(30_000) }))[0];
  const ask = (message) => child.send(message) && answer();
  const client = new Client(`http://127.0.0.1:${await answer()}`);
  const bots = (await Promise.all(Array.from({ length: PLAYERS / SEATS }, () => joinBots(client, kind)))).flat();

  let before = await ask('totals');

  return {
    tick(tick) {
      for (const { play, sender } of bots) {
        play(tick, tick % TAP_EVERY === 1);
        sender.tick();
      }
      return ask('tick');
    },
    /** Ends a round, and gives the microseconds of CPU for one player's tick in it. */
    async cost() {
      const after = await ask('totals');
      const { dashes, microseconds } = before;
      before = after;
      if (after.dashes - dashes !== (PLAYERS * TICKS_PER_ROUND) / TAP_EVERY) throw new Error(`${kind} missed a press.`);
      return (after.microseconds - microseconds) / PLAYERS / TICKS_PER_ROUND;
    },
    async stop() {
      child.disconnect();
      await once(child, 'exit');
    },
  };
}

/** It starts no further round after `deadline`, once it has measured one. */
export async function capacity(deadline) {
  const servers = await Promise.all(['stock', 'tickwise'].map(startServer));
  const [stock, ours] = [[], []];
  try {
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS && (round < 1 || performance.now() < deadline); round++) {
      // They take turns, so that whatever else the machine does falls on both alike.
      for (let tick = 0; tick < TICKS_PER_ROUND; tick++) for (const server of servers) await server.tick(tick);
      const costs = [await servers[0].cost(), await servers[1].cost()];
      if (round < 0) continue;
      stock.push(costs[0]);
      ours.push(costs[1]);
    }
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }

  const both = [stock, ours].map((costs) => costs.reduce((sum, cost) => sum + cost) / costs.length);
  return [
    [`CPU time for one player's tick, over ${stock.length} s of play`, ...both.map((cost) => `${cost.toFixed(1)} µs`)],
    ['Players that fill one core at 60 Hz', ...both.map((cost) => Math.round(1e6 / 60 / cost))],
    ['Share of them that Tickwise costs', '', `${Math.round(100 * (1 - both[0] / both[1]))}%`],
  ];
}
