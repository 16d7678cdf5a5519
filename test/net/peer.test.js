import { button, bytes, configure, createInput, createSource, elapsed, gesture, manual } from 'tickwise';
import { createPeer } from 'tickwise/net';
import { loadRecording, verify } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';
import { createMatch, game } from './peers.js';
import { runFrames } from './players.js';

/** Two peers that are ticked by hand, with no delay. While `cut`, nothing gets through. */
function byHand(simulation = game, options = {}, sources = [manual(), manual()]) {
  const pair = { cut: false, sources, inputs: sources.map((source) => createInput(simulation.actions, { source })) };
  pair.join = (seat) => {
    const send = (to, packet) => pair.cut || pair.peers[to].receive(seat, packet);
    return createPeer(simulation, { input: pair.inputs[seat], seat, players: 2, send, ...options });
  };
  pair.peers = [0, 1].map(pair.join);
  pair.run = (ticks = 1) => {
    for (let tick = 0; tick < ticks; tick++) for (const peer of pair.peers) peer.tick();
  };
  pair.tap = (seat) => {
    sources[seat].press('Space');
    sources[seat].release('Space');
  };
  return pair;
}

/** A game whose world lists all that `read` says of the first player. */
const noting = (actions, read) => ({
  actions,
  create: () => [],
  step(world, first) {
    world.push(read(first));
  },
});
const jumping = noting({ jump: button(['Space']) }, ({ jump }) => jump.pressed);

test.each([undefined, 0, 5])('a press is held back by an inputDelay of %s', (inputDelay) => {
  const pair = byHand(jumping, { inputDelay });
  pair.tap(0);
  pair.run(20);
  for (const { confirmed } of pair.peers) expect(confirmed.world.indexOf(true)).toBe(inputDelay ?? 2);
});

test('a peer predicts 8 ticks and then waits, and presses made meanwhile arrive', () => {
  const pair = byHand(jumping);
  const [peer] = pair.peers;
  pair.run(10);
  pair.cut = true;
  pair.run(20);
  for (let taps = 0; taps < 100; taps++) {
    pair.tap(0);
    pair.run(2);
  }
  expect([peer.waiting, peer.position - peer.confirmed.tick, peer.world.length]).toEqual([true, 8, peer.position]);
  expect(peer.stats.depth).toBe(peer.stats.dryTicks);
  pair.cut = false;
  pair.run(120);
  for (const { confirmed } of pair.peers) expect(confirmed.world.filter(Boolean).length).toBe(100);
  expect([peer.waiting, peer.stats.depth]).toEqual([false, 0]);
});

test('a device that must be polled is still read while the peer waits, and a hold keeps its length', () => {
  let poll;
  let down = 0;
  const pad = createSource({
    attach(sink) {
      const device = sink.connect({ kind: 'pad', name: 'Pad' });
      poll = () => sink.set(device, 'PadSouth', down);
    },
    poll: () => poll(),
  });
  const pair = byHand(
    noting({ use: gesture(['PadSouth']) }, ({ use }) => use.heldTicks),
    {},
    [pad, manual()],
  );
  pair.cut = true;
  for (down of [0, 1, 0]) pair.run(40);
  pair.cut = false;
  pair.run(60);
  expect(pair.peers[1].confirmed.world.filter(Boolean)).toEqual([40]);
});

test('after a wait every value of bytes arrives, and an aim that never rests works off its lag', () => {
  const simulation = { ...noting({ aim: bytes(2) }, ({ aim }) => aim.data[0] + 256 * aim.data[1]), checksum: () => 0 };
  const match = createMatch({ simulation, conditions: { delay: 30 } });
  const { clock, seats } = match;
  const [{ peer, input, close }] = seats;
  let aim = 0;
  close();
  runFrames(clock, peer, () => input.write('aim', [++aim & 255, aim >> 8]));
  for (const down of [false, true, false]) {
    match.cut(0, down);
    clock.pass(1000);
  }
  const [from, waited] = [peer.position, seats[1].peer.stats.dryTicks];
  clock.pass(5000);
  const seen = [...new Set(seats[1].peer.confirmed.world)];
  expect(seen).toEqual(seen.map((_, index) => index));
  expect([peer.stats.depth, seats[1].peer.stats.dryTicks]).toEqual([0, waited]);
  expect(peer.position - from).toBeCloseTo(300, -1.3);
});

describe("a player's own settings", () => {
  const stepping = noting(
    { jump: button(['Space'], { repeat: { delay: 100, interval: 50 } }) },
    ({ jump }) => jump.steps,
  );
  const allowed = { jump: { repeat: { delay: { min: 50, max: 200 } } } };

  test.each([
    ['are refused by default', undefined, 50, 6],
    ['are refused out of range', allowed, 0, 6],
    ['count in range', allowed, 50, 3],
  ])('%s, and the input reads as the match does', (_, allowSettings, delay, firstRepeat) => {
    const pair = byHand(stepping, { allowSettings, inputDelay: 0 });
    configure(pair.inputs[0], 'jump', { repeat: { delay, interval: 50 } });
    pair.run();
    pair.sources[0].press('Space');
    const home = Array.from({ length: 20 }, () => pair.run() ?? pair.inputs[0].actions.jump.steps);
    pair.run();
    for (const { confirmed } of pair.peers) expect(confirmed.world.slice(1, 21)).toEqual(home);
    expect(home.indexOf(1, 1)).toBe(firstRepeat);
  });

  test('of a peer that allows itself anything do not count at the others', () => {
    const options = (seat) => (seat ? {} : { allowSettings: () => true });
    const { clock, seats } = createMatch({ simulation: stepping, options });
    configure(seats[0].input, 'jump', { repeat: { delay: 0, interval: 0 } });
    seats[0].source.press('Space');
    clock.pass(2000);
    expect([Math.max(...seats[1].peer.confirmed.world), seats[1].desyncs.length]).toEqual([1, 1]);
  });
});

test.each([100, 500, 1200])('a round trip of %i ms reads as that, though the peers wait', (roundTrip) => {
  const { clock, seats } = createMatch({ conditions: { delay: roundTrip / 2, jitter: 10, loss: 0.05 } });
  clock.pass(5000);
  for (const { peer } of seats) expect(Math.abs(peer.stats.roundTrip - roundTrip)).toBeLessThan(20);
});

test('each tick has one first run and one confirmation, however often it is run again', () => {
  const firstRuns = [];
  let runs = 0;
  let watched;
  const simulation = {
    ...game,
    step(world, ...players) {
      game.step(world, ...players);
      runs++;
      if (watched.firstRun) firstRuns.push(world.tick);
    },
  };
  watched = { firstRun: false };
  const { clock, seats } = createMatch({ simulation, conditions: { delay: 90 } });
  watched = seats[0].peer;
  firstRuns.length = 0;
  const from = watched.position;
  clock.every(100, () => seats[1].source.move('MouseMove', 1, 0));
  const rollbacks = new Set();
  clock.every(5, () => rollbacks.add(watched.stats.rollback));
  clock.pass(3000);
  expect(firstRuns).toEqual(Array.from({ length: watched.position - from }, (_, i) => from + i + 1));
  expect(seats[0].hashes.length).toBe(watched.confirmed.tick);
  expect([...rollbacks]).toEqual(expect.arrayContaining([0, 4]));
  expect(runs).toBeGreaterThan(4 * watched.position);
});

test.each([
  ['its checksum', game],
  ['the whole world', { ...game, checksum: undefined }],
])('a desync is reported once on each side, by %s', (_, simulation) => {
  const { clock, seats } = createMatch({ simulation, conditions: { delay: 40, loss: 0.1 } });
  clock.pass(2000);
  const { tick, world } = seats[0].peer.confirmed;
  world.hash++;
  clock.pass(3000);
  const [[ours], [theirs]] = seats.map(({ desyncs }) => desyncs);
  expect(seats.map(({ desyncs }) => desyncs.length)).toEqual([1, 1]);
  expect(ours).toEqual({ seat: 1, tick: (Math.floor(tick / 30) + 1) * 30, local: theirs.remote, remote: theirs.local });
});

test('a silent peer has left after 5 s, and at once if the game says so', () => {
  const { clock, seats, cut } = createMatch({ players: 4, conditions: { delay: 30 } });
  clock.pass(1000);
  cut(3, true);
  clock.pass(4900);
  expect([seats[0].peer.waiting, seats[0].leaves]).toEqual([true, []]);
  clock.pass(400);
  expect([seats[0].peer.waiting, seats[0].leaves.length]).toEqual([false, 1]);
  cut(2, true);
  seats[1].peer.disconnect(2);
  clock.pass(400);
  expect(seats[0].leaves).toEqual(seats[1].leaves);
  expect(seats[0].leaves.map(([seat]) => seat)).toEqual([3, 2]);
});

test('a peer that hears nobody takes none of the others with it', () => {
  const { clock, seats } = createMatch({ players: 3, conditions: { delay: 30 } });
  clock.pass(1000);
  seats[1].links[0].down = true;
  clock.pass(300);
  seats[2].links[0].down = true;
  clock.pass(12_000);
  expect(seats.map(({ leaves }) => leaves.map(([seat]) => seat))).toEqual([[1, 2], [0], [0]]);
});

test('when two peers cannot reach each other, the rest agree and play on', () => {
  const { clock, seats } = createMatch({ players: 4, conditions: { delay: 30, jitter: 20 } });
  clock.pass(1000);
  seats[0].links[1].down = seats[1].links[0].down = true;
  clock.pass(12_000);
  const [, , third, fourth] = seats;
  expect(third.leaves.length).toBeGreaterThan(0);
  expect(third.leaves).toEqual(fourth.leaves);
  expect(third.hashes.slice(0, 400)).toEqual(fourth.hashes.slice(0, 400));
  expect(third.hashes.length).toBeGreaterThan(400);
});

test('a rematch with the same inputs starts clean', () => {
  const pair = byHand();
  pair.tap(0);
  pair.sources[0].move('MouseMove', 9, 0);
  pair.run(20);
  pair.peers = [0, 1].map(pair.join);
  pair.run(10);
  pair.tap(0);
  pair.run(10);
  expect(pair.peers[1].confirmed.world.seats[0]).toEqual({ presses: ['jump'], x: 0, leftAt: 0 });
});

test('a world of classes needs save and restore', () => {
  class World {
    jumps = 0;
  }
  const simulation = {
    ...jumping,
    create: () => new World(),
    step: (world, { jump }) => (world.jumps += jump.pressed),
  };
  expect(() => byHand(simulation)).toThrow(/World has lost its class.*save\(\) and restore\(\)/);
  const restore = (jumps) => Object.assign(new World(), { jumps });
  const pair = byHand({ ...simulation, save: ({ jumps }) => jumps, restore }, { inputDelay: 0 });
  pair.peers[1].tick();
  pair.tap(0);
  pair.run(5);
  expect(pair.peers[1].world).toStrictEqual(restore(1));
});

test('a callback that throws costs the match nothing', () => {
  let calls = 0;
  const fail = () => {
    if (++calls % 7 === 0) throw new Error('Oops');
  };
  const pair = byHand(game, { onConfirm: fail });
  let errors = 0;
  for (let tick = 0; tick < 600; tick++) {
    if (tick % 10 === 0 && tick < 400) pair.tap(0);
    try {
      pair.peers[tick % 2].tick();
    } catch {
      errors++;
    }
  }
  expect(errors).toBeGreaterThan(20);
  for (const peer of pair.peers) {
    expect(peer.confirmed.world.seats[0].presses.length).toBe(40);
    expect(verify(loadRecording(peer.save()), game).ok).toBe(true);
  }
});

test('a send that throws keeps no other peer from its packet', () => {
  const reached = [];
  const send = (seat) => {
    if (seat === 1) throw new Error('Closed');
    reached.push(seat);
    throw new Error('A later error');
  };
  const peer = createPeer(game, { input: createInput(game.actions, { source: manual() }), seat: 0, players: 4, send });
  expect(peer.tick).toThrow('Closed');
  expect(reached).toEqual([2, 3]);
});

test('wrong arguments are named', () => {
  const input = createInput(game.actions, { source: manual() });
  const make = (options) => () => createPeer(game, { input, seat: 0, players: 2, send() {}, ...options });
  expect(make({ seat: 2 })).toThrow(/seat: 2 is not a whole number from 0 to 1/);
  expect(make({ players: 5 })).toThrow(/players/);
  expect(make({ send: undefined })).toThrow(/send/);
  expect(make({ input: createInput(jumping.actions, { source: manual() }) })).toThrow(/"fire" is in the simulation/);
  expect(make({ allowSettings: { jmup: {} } })).toThrow(/jmup/);
  const timed = noting({ dt: elapsed() }, () => 0);
  expect(() => byHand(timed)).toThrow(/action "dt".*fixed ticks/);
  expect(() => make()().disconnect(0)).toThrow(/seat to disconnect/);
});
