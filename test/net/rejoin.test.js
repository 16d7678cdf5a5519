import fc from 'fast-check';
import { configure, createInput, manual } from 'tickwise';
import { createPeer, createSpectator } from 'tickwise/net';
import { loadRecording, play, simulate, verify } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';
import { createMatch, disagreements, game } from './peers.js';
import { createTally, playAtRandom, TICK } from './players.js';

const LINE = { delay: 50, jitter: 10, loss: 0.02 };
const start = (options) => {
  const match = createMatch({ conditions: LINE, ...options });
  match.clock.pass(1000);
  return match;
};
const tap = ({ source }) => [source.press('Space'), source.release('Space')];
const jumpsOf = ({ peer }, seat) => peer.confirmed.world.seats[seat].presses.length;
const waitsOf = (seats) => seats.map(({ peer }) => peer.stats.dryTicks);

/** Every seat plays in one match: a tap of each is confirmed once by all, and their worlds and recordings agree. */
function expectTogether({ clock, seats }, simulation = game) {
  expect(seats.map(({ peer }) => peer.joining)).not.toContain(true);
  const before = seats.map((_, seat) => jumpsOf(seats[0], seat));
  seats.forEach(tap);
  clock.pass(2000);
  for (const own of seats) {
    expect(seats.map((_, seat) => jumpsOf(own, seat) - before[seat])).toEqual(seats.map(() => 1));
    expect([own.desyncs, disagreements(own, seats[0])]).toEqual([[], []]);
    const recording = loadRecording(own.peer.save());
    const playback = simulate(recording, simulation);
    playback.seek(recording.length);
    expect([playback.world.hash, verify(recording, simulation).ok]).toEqual([own.peer.confirmed.world.hash, true]);
  }
}

describe.each([
  [2, 0],
  [2, 1],
  [3, 0],
  [4, 2],
])('of %i players, seat %i', (players, seat) => {
  const othersOf = ({ seats }) => seats.toSpliced(seat, 1);

  test('hides its tab: the others play on within half a second, and do not wait while it returns', () => {
    const match = start({ players });
    const { clock, seats } = match;
    const others = othersOf(match);
    seats[seat].source.press('Space');
    seats[seat].source.move('MouseMove', 5, 0);
    clock.pass(200);
    seats[seat].close();
    clock.pass(500);
    for (const { peer, leaves } of others) expect([peer.waiting, leaves.length]).toEqual([false, 1]);
    const waits = waitsOf(others);
    others.forEach(tap);
    clock.pass(6000);
    seats[seat].source.release('Space');
    seats[seat].start();
    clock.pass(2000);

    expect(waitsOf(others)).toEqual(waits);
    expect(seats[seat].resyncs).toEqual([{ tick: expect.any(Number), split: false }]);
    for (const own of seats) {
      expect(own.peer.confirmed.world.seats[seat]).toMatchObject({ presses: ['jump'], x: 5 });
      expect(own.joins).toEqual(seats[seat].joins);
    }
    expect(others.flatMap(({ resyncs }) => resyncs)).toEqual([]);
    expectTogether(match);
  });

  test('reloads, and gets its seat back without the timeout', () => {
    const match = start({ players });
    const { clock, seats } = match;
    seats.forEach(tap);
    clock.pass(500);
    seats[seat].load();
    seats[seat].start();
    clock.pass(2000);
    expect(Math.max(...waitsOf(othersOf(match)))).toBeLessThan(20);
    expect([jumpsOf(seats[seat], seat), seats[seat].resyncs[0].split]).toEqual([1, false]);
    expectTogether(match);
  });

  test('joins late, and what it pressed on the way in is counted and not played', () => {
    const match = createMatch({ players, conditions: { delay: 50 }, options: () => ({ timeout: 1000 }) });
    const { clock, seats } = match;
    match.cut(seat, true);
    seats[seat].close();
    clock.pass(4000);
    seats[seat].load();
    match.cut(seat, false);
    seats[seat].start();
    for (let taps = 0; taps < 4; taps++) clock.pass(tap(seats[seat]) && 100);
    clock.pass(2000);
    expect([seats[seat].peer.dropped, jumpsOf(seats[seat], seat)]).toEqual([4, 0]);
    expectTogether(match);
  });
});

describe('after a split in which both parts played on', () => {
  test.each([
    ['a tie goes to the lowest seat', 2, [0], [1]],
    ['the larger part keeps its world', 3, [1, 2], [0]],
    ['two and two go by the lowest seat', 4, [0, 3], [1, 2]],
  ])('%s', (_, players, winners, losers) => {
    const match = start({ players });
    const { clock, seats } = match;
    const part = (down) => {
      for (const a of winners) for (const b of losers) seats[a].links[b].down = seats[b].links[a].down = down;
    };
    part(true);
    clock.pass(8000);
    seats.forEach(tap);
    clock.pass(20_000);
    const kept = [...seats[winners[0]].hashes];
    part(false);
    clock.pass(3000);

    expect(seats[winners[0]].hashes.slice(0, kept.length)).toEqual(kept);
    for (const [seat, own] of seats.entries()) {
      const lost = losers.includes(seat);
      expect([own.resyncs.map(({ split }) => split), jumpsOf(own, seat)]).toEqual(lost ? [[true], 0] : [[], 1]);
    }
    expectTogether(match);
  });

  test('a reloaded page that reached nobody does not replace the match, though its seat is the lowest', () => {
    const match = start();
    const { clock, seats } = match;
    match.cut(0, true);
    seats[0].load();
    seats[0].start();
    clock.pass(8000);
    match.cut(0, false);
    clock.pass(3000);
    expect(seats.map(({ resyncs }) => resyncs.length)).toEqual([1, 0]);
    expectTogether(match);
  });
});

test.each([
  { tickRate: 20 },
  { tickRate: 240, maxPrediction: 32 },
  { tickRate: 60, inputDelay: 0, maxPrediction: 1 },
  { tickRate: 60, inputDelay: 30, maxPrediction: 60 },
])(
  'with %j and packets that arrive inside send, a hidden peer is left out and comes back',
  ({ tickRate, ...options }) => {
    const sources = [manual(), manual()];
    const peers = sources.map((source, seat) => {
      const input = createInput(game.actions, { source, tickRate });
      const send = (to, packet) => peers[to].receive(seat, packet);
      return createPeer(game, { ...options, input, seat, players: 2, send, onDesync: () => expect.fail('Desync') });
    });
    function pass(seconds, ticking) {
      for (let tick = 0; tick < seconds * tickRate; tick++) for (const peer of ticking) peer.tick();
    }
    pass(1, peers);
    pass(0.5, [peers[0]]);
    const waits = peers[0].stats.dryTicks;
    pass(3, [peers[0]]);
    expect(peers[0].confirmed.world.seats[1].leftAt).toBeGreaterThan(0);
    expect(peers[0].stats.dryTicks).toBe(waits);
    pass(2, peers);
    tap({ source: sources[1] });
    pass(2, peers);
    expect(peers.map((peer) => jumpsOf({ peer }, 1))).toEqual([1, 1]);
    expect(Math.abs(peers[0].position - peers[1].position)).toBeLessThan(4);
  },
);

test('two players take turns with one window: each goes on from the world of the hidden one', () => {
  const match = start();
  const { clock, seats } = match;
  seats[1].close();
  for (let turn = 0; turn < 4; turn++) {
    const [shown, hidden] = turn % 2 ? seats.toReversed() : seats;
    clock.pass(2000);
    tap(shown);
    clock.pass(500);
    shown.close();
    hidden.start();
  }
  clock.pass(2000);
  seats[1].start();
  clock.pass(2000);
  expect([jumpsOf(seats[0], 0), jumpsOf(seats[0], 1)]).toEqual([2, 2]);
  expect(seats.flatMap(({ resyncs }) => resyncs).some(({ split }) => split)).toBe(false);
  expectTogether(match);
});

test.each([
  [1, 50, [22, 26, 17], [1, 2, 0], 110],
  [2, 85, [51, 38, 207], [0, 1, 2], 80],
  [3, 47, [186, 208, 900], [0, 2, 1], 1300],
  [4, 82, [76, 127, 300], [2, 0, 1], 270],
  [5, 38, [279, 23, 1000], [0, 1, 2], 770],
])('three tabs that hide in turn undo no confirmed tick when they return (%i)', (seed, delay, gaps, order, apart) => {
  const match = start({ seed, players: 3, conditions: { delay } });
  const { clock, seats } = match;
  for (const [seat, gap] of gaps.entries()) clock.pass(seats[seat].close() ?? gap);
  for (const seat of order) clock.pass(seats[seat].start() ?? apart);
  clock.pass(3000);
  expect(seats.flatMap(({ resyncs }) => resyncs.filter(({ split }) => split))).toEqual([]);
  expectTogether(match);
});

test('a hidden peer whose partner has gone plays on alone when it is shown', () => {
  const { clock, seats, cut } = start();
  seats[0].close();
  clock.pass(2000);
  cut(1, true);
  clock.pass(200);
  seats[0].start();
  clock.pass(5500);
  tap(seats[0]);
  clock.pass(500);
  expect([jumpsOf(seats[0], 0), seats[0].leaves.some(([seat]) => seat === 1)]).toEqual([1, true]);
});

test('two peers whose connection closed find each other on a new one, and a send that throws meanwhile is no error', () => {
  const match = start();
  const { clock, seats } = match;
  const links = seats.map((own) => own.links);
  for (const [seat, own] of seats.entries()) own.links = own.peer.disconnect(1 - seat);
  const receivers = seats.map((own) => own.peer);
  for (const own of seats) own.peer = undefined;
  clock.pass(2000);
  for (const [seat, own] of seats.entries()) Object.assign(own, { links: links[seat], peer: receivers[seat] });
  clock.pass(3000);
  expectTogether(match);
});

test('when both reload, one just after the other, they start a new match', () => {
  const match = start();
  for (const own of match.seats) {
    own.load();
    own.start();
    match.clock.pass(160);
  }
  match.clock.pass(2500);
  expectTogether(match);
});

test('a rematch with other data is not taken for a reload', () => {
  let seed = 1;
  const match = start({ options: () => ({ data: { seed } }) });
  seed = 2;
  for (const own of match.seats) {
    own.load();
    own.start();
    match.clock.pass(1500);
  }
  expect(match.seats.flatMap(({ resyncs }) => resyncs)).toEqual([]);
  expectTogether(match);
});

test('neither a long frame nor a line that stalls and then bursts is taken for a hidden tab', () => {
  const { clock, seats } = start({ conditions: { delay: 30 } });
  const { peer } = seats[1];
  for (const blocksFrames of [true, false]) {
    const held = [];
    seats[1].peer = { receive: (...given) => held.push(given) };
    if (blocksFrames) seats[1].close();
    clock.pass(1500);
    seats[1].peer = peer;
    for (const given of held) peer.receive(...given);
    seats[1].start();
    clock.pass(1500);
  }
  expect(seats.flatMap(({ leaves }) => leaves)).toEqual([]);
});

test('a player that cannot reach one of the others watches, and holds nobody up', () => {
  const match = start({ players: 3 });
  const { clock, seats } = match;
  seats[2].close();
  clock.pass(1000);
  seats[2].links[1].down = seats[1].links[2].down = true;
  clock.pass(200);
  seats[2].start();
  const waits = waitsOf(seats.slice(0, 2));
  clock.pass(8000);
  expect([seats[2].peer.joining, waitsOf(seats.slice(0, 2))]).toEqual([true, waits]);
  expect(seats[0].peer.position - seats[2].peer.position).toBeLessThan(20);
  match.cut(2, false);
  clock.pass(2000);
  expectTogether(match);
});

test("a returning player gets the others' settings, and brings its own", () => {
  const match = start({ options: () => ({ allowSettings: () => true }) });
  const { clock, seats } = match;
  for (const { input } of seats) configure(input, 'jump', { repeat: { delay: 50, interval: 20 } });
  seats[0].source.press('Space');
  clock.pass(500);
  seats[1].load();
  configure(seats[1].input, 'fire', { buffer: 100 });
  seats[1].start();
  clock.pass(2000);
  seats[0].source.release('Space');
  expectTogether(match);
  const player = play(loadRecording(seats[0].peer.save()), game.actions);
  while (player.tick());
  expect(player.readers.map(({ fingerprint }) => fingerprint)).toEqual(seats.map(({ input }) => input.fingerprint));
});

describe('the world', () => {
  const withExtra = (extra) => ({ ...game, create: (data) => ({ ...game.create(data), extra: extra() }) });

  function reload(simulation, conditions = LINE, wait = 2000) {
    const match = start({ simulation, conditions, options: () => ({ onDesync: undefined }) });
    match.seats[1].load();
    match.seats[1].start();
    match.clock.pass(500);
    const [waited] = waitsOf(match.seats);
    match.clock.pass(wait);
    return { ...match, waited: waitsOf(match.seats)[0] - waited };
  }

  test.each([
    ['bytes', () => Uint8Array.from({ length: 2 ** 20 }, (_, at) => (at * 7) ^ (at >> 9))],
    ['numbers', () => Array.from({ length: 125_000 }, (_, at) => Math.sqrt(at))],
  ])('may be a megabyte of %s, in packets of the usual size on a lossy line', (_, extra) => {
    const { seats, waited } = reload(withExtra(extra), { ...LINE, loss: 0.05 }, 5000);
    const [sent, got] = seats.map(({ peer }) => `${peer.confirmed.world.extra}`);
    expect([seats[1].peer.joining, seats[1].resyncs.length, sent === got, waited]).toEqual([false, 1, true, 0]);
    expect(seats[0].links[1].longest).toBeLessThan(1200);
  });

  test('arrives as a rollback would copy it, with shared objects still shared', () => {
    function extra() {
      const hero = { name: '\ufeff"\ud800é', ['__proto__']: 1, numbers: [-0, NaN, -Infinity, 0.1, -300, 224, 2 ** 40] };
      const { buffer } = Float32Array.of(1, 2, 3);
      const views = [new Float32Array(buffer, 4), new DataView(buffer)];
      const rest = [undefined, null, true, 5n, new Date(9), Object.assign(Array(3), { 1: 'a', more: 2 })];
      return { hero, target: hero, byId: new Map([[hero, new Set([hero, 'name'])]]), views, rest };
    }
    const simulation = { ...withExtra(extra), checksum: undefined };
    const { seats } = reload(simulation);
    const got = seats[1].peer.confirmed.world.extra;
    expect([seats[1].resyncs.length, got]).toStrictEqual([1, extra()]);
    expect([
      got.target === got.hero,
      got.byId.has(got.hero),
      got.views[0].buffer === got.views[1].buffer,
    ]).not.toContain(false);
  });

  test('is refused at once if it is past the limit, and by the guest if it has grown past it', () => {
    const input = createInput(game.actions, { source: manual() });
    const make = (extra) => () => createPeer(withExtra(extra), { input, seat: 0, players: 2, send() {} });
    expect(make(() => new Uint8Array(1_200_001))).toThrow(/over the limit of 1200000 bytes.*save\(\)/);
    expect(make(() => /x/)).toThrow('it holds a RegExp');

    const ends = [];
    ends[0] = createPeer(game, { input, seat: 0, players: 2, send: (to, packet) => ends[to]?.receive(0, packet) });
    ends[2] = createSpectator(game, { players: 2, send: (to, packet) => ends[to]?.receive(2, packet) });
    ends[0].confirmed.world.extra = new Uint8Array(2e6);
    const errors = new Set();
    for (let tick = 0; tick < 30; tick++) {
      try {
        ends[tick % 2 ? 0 : 2].tick();
      } catch ({ message }) {
        errors.add(message.slice(0, 32));
      }
    }
    expect([...errors].sort()).toEqual(['A peer that joins must be sent t', "The match's world cannot be sent"]);
  });
});

describe('a spectator', () => {
  test('joins at any time, sees the confirmed ticks evenly, and its recording verifies', () => {
    const match = start({ players: 3 });
    const { clock, random, seats } = match;
    for (const { source } of seats) playAtRandom(clock, random, source, createTally());
    const spectator = match.watch();
    expect([spectator.peer.world, spectator.peer.position]).toEqual([undefined, 0]);
    expect(spectator.peer.save).toThrow('nothing to save');
    clock.pass(3000);
    const { dryTicks } = spectator.peer.stats;
    clock.pass(10_000);
    expect(spectator.peer.stats.dryTicks - dryTicks).toBeLessThan(12);
    expect(seats[0].peer.confirmed.tick - spectator.peer.position).toBeLessThan(15);
    expect([disagreements(spectator, seats[0]), spectator.hashes.length > 600]).toEqual([[], true]);
    expect(verify(loadRecording(spectator.peer.save()), game).ok).toBe(true);
  });

  test('holds nobody up when it stalls, and goes on through another player when its host leaves', () => {
    const match = start({ conditions: { delay: 40 } });
    const { clock, seats } = match;
    const spectator = match.watch();
    const waits = waitsOf(seats);
    for (const trouble of [spectator.close, () => match.cut(2, true)]) {
      clock.pass(2000);
      trouble();
      clock.pass(8000);
      match.cut(2, false);
      spectator.start();
    }
    clock.pass(4000);
    expect(waitsOf(seats)).toEqual(waits);
    seats[0].close();
    clock.pass(3000);
    expect(seats[1].peer.confirmed.tick - spectator.peer.position).toBeLessThan(15);
    expect(disagreements(spectator, seats[1])).toEqual([]);
  });

  test('fetches a large world over a slow line and leaves room on it for the players', () => {
    const simulation = { ...game, create: (data) => ({ ...game.create(data), extra: new Uint8Array(500_000) }) };
    const match = start({ simulation, conditions: { delay: 30 } });
    const { clock, seats } = match;
    const spectator = match.watch();
    // All that the host sends shares one line of a megabit a second.
    let freeAt = 0;
    for (const link of seats[0].links) {
      const { send } = link;
      link.send = (packet) => {
        freeAt = Math.max(freeAt, clock.now) + packet.length / 125;
        clock.at(freeAt, () => send(packet));
      };
    }
    seats[1].links[2].down = true;
    const waits = waitsOf(seats);
    clock.pass(8000);
    expect(spectator.resyncs).toHaveLength(1);
    for (const [seat, waited] of waitsOf(seats).entries()) expect(waited - waits[seat]).toBeLessThan(5);
  });

  test('is one of at most 16 for each player', () => {
    const { seats } = start();
    let packet;
    createSpectator(game, { players: 2, send: (_, bytes) => (packet = bytes) }).tick();
    const reasons = Array.from({ length: 17 }, (_, index) => seats[0].peer.receive(2 + index, packet).reason);
    expect(reasons).toEqual([...Array(16).fill(undefined), 'full']);
  });
});

test('whatever happens to tabs and lines, all end in one match, and no two of a party ever differ', () => {
  const trouble = fc.record({
    kind: fc.constantFrom('hide', 'reload', 'cut', 'freeze'),
    seat: fc.nat(),
    at: fc.nat(8000),
    length: fc.nat(7000),
  });
  const scenario = fc.record({
    seed: fc.nat(),
    players: fc.integer({ min: 2, max: 4 }),
    conditions: fc.record({
      delay: fc.nat(90),
      jitter: fc.nat(40),
      loss: fc.constantFrom(0, 0.05, 0.2),
      doubling: fc.constantFrom(0, 0.1),
    }),
  });
  const holds = (given, troubles) => {
    const match = start(given);
    const { clock, random, seats } = match;
    const spectator = match.watch();
    const stop = clock.every(7 * TICK, () => {
      const own = seats[Math.floor(random() * seats.length)];
      own.source.set('KeyF', +(random() < 0.5));
      own.source.move('MouseMove', 1, 0);
    });
    for (const { kind, seat: any, at, length } of troubles) {
      const seat = any % seats.length;
      clock.at(clock.now + at, () => {
        if (kind !== 'cut') seats[seat].close();
        if (kind !== 'hide') match.cut(seat, true);
      });
      clock.at(clock.now + at + length, () => {
        if (kind === 'reload') seats[seat].load();
        match.cut(seat, false);
        seats[seat].start();
      });
    }
    clock.pass(15_000);
    stop();
    clock.pass(10_000);
    for (const own of [...seats, spectator]) own.hashes.length = 0;
    expectTogether(match);
    expect([disagreements(spectator, seats[0]), spectator.hashes.length > 0]).toEqual([[], true]);
  };
  const numRuns = Number(process.env.REJOIN_RUNS ?? 30);
  const troubles = fc.array(trouble, { minLength: 1, maxLength: 6 });
  fc.assert(fc.property(scenario, troubles, holds), {
    seed: Number(process.env.CHAOS_SEED ?? 6),
    numRuns,
    endOnFailure: true,
  });
});
