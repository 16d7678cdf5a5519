import { createInput, manual, presence } from 'tickwise';
import { createPeer, createSpectator } from 'tickwise/net';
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

/**
 * Peers with a link each way between every two. `hashes` has each one's confirmed world by tick, with a gap where it
 * took another's. `close` stops a page's frames, as hiding its tab does, and `load` makes its peer anew.
 */
export function createMatch({ seed = 1, players = 2, conditions, drifts = [], simulation = game, options } = {}) {
  const random = seeded(seed);
  const clock = createClock();
  const ends = [];
  const connect = (from, to) => createLink(clock, random, conditions, (packet) => ends[to].peer?.receive(from, packet));

  function addEnd(create) {
    const seat = ends.length;
    const own = { sent: createTally(), hashes: [], desyncs: [], leaves: [], joins: [], resyncs: [] };
    own.links = Array.from({ length: players }, (_, to) => connect(seat, to));
    own.load = () => {
      own.close?.();
      own.hashes.length = 0;
      own.peer = create(own, seat, {
        players,
        send: (to, packet) => own.links[to].send(packet),
        onLeave: (...given) => own.leaves.push(given),
        onJoin: (...given) => own.joins.push(given),
        onResync(resync) {
          own.resyncs.push(resync);
          if (resync.split) own.hashes.length = 0;
        },
        onConfirm(world, tick) {
          own.hashes[tick - 1] = world.hash;
        },
      });
    };
    own.start = () => {
      own.close?.();
      own.close = runFrames(clock, own.peer, () => own.input && tally(own.sent, own.input.actions), drifts[seat]);
    };
    ends.push(own);
    own.load();
    return own;
  }

  function createPlayer(own, seat, common) {
    own.source = manual();
    own.input = createInput(simulation.actions, { source: own.source });
    const onDesync = (desync) => own.desyncs.push(desync);
    return createPeer(simulation, { ...common, input: own.input, seat, data: { seed }, onDesync, ...options?.(seat) });
  }

  const seats = Array.from({ length: players }, () => addEnd(createPlayer));
  for (const own of seats) clock.at(random() * 200, own.start);
  clock.pass(200);
  return {
    clock,
    random,
    seats,
    cut(seat, down) {
      for (const [other, link] of ends[seat].links.entries()) link.down = (ends[other].links[seat] ?? link).down = down;
    },
    watch() {
      for (const [seat, { links }] of seats.entries()) links[ends.length] = connect(seat, ends.length);
      const own = addEnd((_, __, common) => createSpectator(simulation, common));
      own.start();
      return own;
    },
  };
}

/** The ticks on which two ends have confirmed different worlds. */
export const disagreements = (one, other) =>
  one.hashes.flatMap((hash, index) => (index in other.hashes && other.hashes[index] !== hash ? index + 1 : []));
