import { expect, test } from 'vitest';
import { createRandom } from '../../../src/replay/check/moves.ts';
import * as game from '../game.js';
import { busyInput } from '../support.js';
import { createPeer } from './peer.js';

const TICKS = 1200;

test.each([1, 2, 3])('two peers with late, reordered and repeated packets end in one state (seed %i)', (seed) => {
  const random = createRandom(seed);
  const seats = [0, 1].map((player) => busyInput(game.actions, seed * 10 + player));
  const peers = [0, 1].map((player) => createPeer(game, player));
  const onOneMachine = game.create();
  const inFlight = [];
  const newest = [-1, -1];
  let overtaken = 0;
  let ticksApart = 0;

  for (let now = 0; now < TICKS + 20; now++) {
    for (const { to, tick, snapshot } of inFlight[now] ?? []) {
      if (tick < newest[to]) overtaken++;
      newest[to] = Math.max(newest[to], tick);
      peers[to].receive(tick, snapshot);
    }
    if (now >= TICKS) continue;
    for (const [player, { input, tick }] of seats.entries()) {
      tick();
      const snapshot = input.snapshot.slice();
      peers[player].advance(snapshot);
      for (let copies = random() < 0.1 ? 2 : 1; copies; copies--) {
        const arrival = now + 2 + Math.floor(random() * 12);
        inFlight[arrival] = [...(inFlight[arrival] ?? []), { to: 1 - player, tick: now, snapshot }];
      }
    }
    game.step(onOneMachine, seats[0].input.actions, seats[1].input.actions);
    if (peers[0].world.luck !== peers[1].world.luck) ticksApart++;
  }

  expect(peers.map((peer) => peer.world)).toEqual([onOneMachine, onOneMachine]);
  // The network was bad enough to matter.
  for (const count of [overtaken, ticksApart, ...peers.map((peer) => peer.rollbacks)])
    expect(count).toBeGreaterThan(100);
});
