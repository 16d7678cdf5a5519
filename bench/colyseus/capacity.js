// How many players a server process holds, from its CPU time. The bots are in this process, and are not counted.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Client } from '../../colyseus/library.js';
import { median } from '../measure.js';
import { joinBots, SEATS } from './game.js';

const PLAYERS = 200;
const TICKS_PER_ROUND = 60;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 15;

async function startServer(kind) {
  const child = fork(new URL('server.js', import.meta.url));
  const answer = async () => (await once(child, 'message', { signal: AbortSignal.timeout(30_000) }))[0];
  const ask = (message) => child.send(message) && answer();
  const client = new Client(`http://127.0.0.1:${await answer()}`);
  const bots = (await Promise.all(Array.from({ length: PLAYERS / SEATS }, () => joinBots(client, kind)))).flat();

  /** Gives the microseconds of CPU for one player's tick. */
  async function round() {
    const before = await ask('totals');
    for (let tick = 0; tick < TICKS_PER_ROUND; tick++) {
      for (const { play, sender } of bots) {
        play(tick, tick % 15 === 1);
        sender.tick();
      }
      await ask('tick');
    }
    const after = await ask('totals');
    if (after.dashes - before.dashes !== PLAYERS * 4) throw new Error(`The ${kind} server did not play every press.`);
    return (after.microseconds - before.microseconds) / PLAYERS / TICKS_PER_ROUND;
  }

  async function stop() {
    child.disconnect();
    await once(child, 'exit');
  }
  return { round, stop, costs: [] };
}

/** It starts no further round after `deadline`, once it has measured one. */
export async function capacity(deadline) {
  const servers = await Promise.all(['stock', 'tickwise'].map(startServer));
  try {
    // They take turns, so that whatever else the machine does falls on all alike.
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS && (round < 1 || performance.now() < deadline); round++) {
      for (const server of servers) {
        const cost = await server.round();
        if (round >= 0) server.costs.push(cost);
      }
    }
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }

  const [stock, ours] = servers.map(({ costs }) => costs);
  const time = (costs) => `${median(costs).toFixed(1)} µs`;
  const players = (costs) => (Math.round(1e6 / 60 / median(costs) / 10) * 10).toLocaleString('en');
  const lost = (costs) => `${Math.round(100 * median(costs.map((cost, round) => 1 - stock[round] / cost)))}%`;
  return [
    [`CPU time for one player's tick, over ${stock.length} rounds`, time(stock), time(ours)],
    ['Players that fill one core at 60 Hz', players(stock), players(ours)],
    ['Share of them that Tickwise costs', '', lost(ours)],
  ];
}
