import { createInput, manual, presence } from 'tickwise';
import { createPeer } from 'tickwise/net';
import { createClock, createLink, seeded } from './network.js';
import { actions, createTally, runFrames, tally } from './players.js';

/** Its `hash` takes in all that the step reads on every tick, so any wrong tick shows. */
export const game = {
  actions: { ...actions, seat: presence() },
  create: (data) => ({ tick: 0, hash: data?.seed ?? 0, seats: [] }),
  step(world, ...players) {
    world.tick++;
    for (const [seat, read] of players.entries()) {
      world.seats[seat] ??= { ...createTally(), leftAt: 0 };
      const own = world.seats[seat];
      tally(own, read);
      if (!read.seat.present) own.leftAt ||= world.tick;
      for (const value of [read.move.x * 1000, read.jump.downTicks, read.jump.steps, read.fire.consume(), own.x]) {
        world.hash = Math.imul(world.hash ^ value, 0x1000193) + 1;
      }
    }
  },
  checksum: (world) => world.hash | 0,
};

/** Peers with a link each way between every two. `hashes` has each one's confirmed world, tick by tick. */
export function createMatch({ seed = 1, players = 2, conditions, drifts = [], simulation = game, options } = {}) {
  const random = seeded(seed);
  const clock = createClock();
  const seats = Array.from({ length: players }, (_, seat) => {
    const source = manual();
    const input = createInput(simulation.actions, { source });
    const own = { source, input, sent: createTally(), hashes: [], desyncs: [], leaves: [] };
    own.links = Array.from({ length: players }, (_, to) =>
      createLink(clock, random, conditions, (packet) => seats[to].peer.receive(seat, packet)),
    );
    own.peer = createPeer(simulation, {
      input,
      seat,
      players,
      data: { seed },
      send: (to, packet) => own.links[to].send(packet),
      onDesync: (desync) => own.desyncs.push(desync),
      onLeave: (...given) => own.leaves.push(given),
      onConfirm: (world) => own.hashes.push(world.hash),
      ...options?.(seat),
    });
    own.start = () => {
      own.close = runFrames(clock, own.peer, () => tally(own.sent, input.actions), drifts[seat]);
    };
    clock.at(random() * 200, own.start);
    return own;
  });
  const cut = (seat, down) => {
    for (const [other, { links }] of seats.entries()) links[seat].down = seats[seat].links[other].down = down;
  };
  clock.pass(200);
  return { clock, random, seats, cut };
}
