import { createSpectator } from 'tickwise/net';
import { loadRecording, simulate } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';
import { answer, HELLO, number } from './by-hand.js';
import { counting, createTable, IS_THERE, MESSAGE, rewrite, WANTS_TICKS, WANTS_WORLD, WORLD } from './table.js';

const withExtra = (extra) => ({ ...counting, create: () => ({ ...counting.create(), extra }) });
const LARGE = withExtra(new Uint8Array(60_000));

function watched(options) {
  const table = createTable(options);
  const spectator = table.watch();
  table.runUntil(() => spectator.world);
  return { ...table, table, spectator };
}

describe('a host', () => {
  test.each([
    ['ok', 'the ticks that there are', WANTS_TICKS, [1, 1]],
    ['junk', 'too few seats', WANTS_TICKS, [1]],
    ['future', 'a tick that there is not', WANTS_TICKS, [1, 100]],
    ['junk', 'a number that is cut short', WANTS_WORLD, [128]],
    ['stale', 'a piece of a world', WORLD, [1, 0, 0]],
    ['junk', 'the message of a player', MESSAGE, [0, 0, 0, 0, 0]],
  ])('says %s to a spectator that sends %s', (expected, _, type, body) => {
    const { ends, find } = watched();
    const { packet } = find({ from: 2, to: 0 }).at(-1);
    expect(answer(ends[0].receive(2, rewrite(packet, body, { type, flags: 7 })))).toBe(expected);
  });

  test('sends eight pieces in a tick, each once, and keeps 32 requests', () => {
    const table = createTable({ simulation: LARGE });
    table.watch();
    table.pass = ({ type, packet }) => type !== WANTS_WORLD && packet;
    table.runUntil(() => table.find({ type: WANTS_WORLD }).length);
    const [{ packet }] = table.find({ type: WANTS_WORLD });
    for (const count of [10, 50]) table.ends[0].receive(2, rewrite(packet, [...Array(count).keys()]));
    const sent = Array.from({ length: 5 }, () => table.run(1, [0, 1]) ?? table.find({ type: WORLD }).length);
    expect(sent).toEqual([8, 16, 24, 32, 32]);
    expect(table.find({ type: WORLD }).map(({ body }) => body[3])).toEqual([...Array(32).keys()]);
  });

  test.each([
    [30, true],
    [70, false],
  ])('gives guests that ask %i ticks apart the same copy of the world: %s', (apart, same) => {
    const table = createTable();
    table.pass = ({ type, packet }) => type !== WORLD && packet;
    const first = table.watch();
    table.run(apart);
    const second = table.watch();
    table.run(10);
    table.split();
    table.runUntil(() => first.world && second.world);
    const starts = [first, second].map(({ position, save }) => position - loadRecording(save()).length);
    expect(starts[0] === starts[1]).toBe(same);
  });

  test.each([
    [170, ['resync']],
    [190, ['resync', 'resync']],
  ])('keeps the ticks for a guest that is silent for 3 s: after %i ticks it has %j', (silent, expected) => {
    const { run, events, spectator, ends, tap, table } = watched();
    table.split([2]);
    tap(0);
    run(silent, [0, 1]);
    table.split();
    run(200);
    expect([events[2], spectator.world.jumps[0]]).toEqual([expected, 1]);
    expect(ends[0].position - spectator.position).toBeLessThan(6);
  });

  test('stops serving a spectator whose connection has closed', () => {
    const { ends, run, sent, find } = watched();
    ends[0].disconnect(2);
    sent.length = 0;
    run(20, [0, 1]);
    expect(find({ from: 0, to: 2 })).toEqual([]);
  });

  test('sends a guest ticks 30 times a second, and tells a silent seat of the party four times', () => {
    const { ends, run, sent, find } = watched();
    ends[0].disconnect(1);
    sent.length = 0;
    run(60, [0, 2]);
    expect([find({ from: 0, to: 2 }).length, find({ from: 2, to: 0 }).length, find({ from: 2, to: 1 })]).toEqual([
      30,
      30,
      [],
    ]);
    expect(find({ from: 0, to: 1 }).length).toBeLessThan(20);
  });

  test('gives up a guest that keeps asking and takes no tick', () => {
    const { ends, run, find, sources, sent } = watched({ maxPrediction: 60 });
    run(2);
    const { packet } = find({ from: 2, type: WANTS_TICKS }).at(-1);
    ends[0].disconnect(1);
    ends.length = 1;
    const servedAfter = (ticks) => {
      for (let tick = 0; tick < ticks; tick++) {
        sources[0].set('Space', 1 - (tick % 2));
        if (tick % 100 === 0) ends[0].receive(2, packet);
        ends[0].tick();
      }
      return sent.slice(-10).some(({ body }) => body.length > 100);
    };
    expect([servedAfter(7000), servedAfter(300)]).toEqual([true, false]);
  });
});

describe('a guest', () => {
  /** A spectator that has asked for the world. `give` hands it another piece in the place of the host's first. */
  function asking() {
    const table = createTable();
    const spectator = table.watch();
    table.pass = ({ type, packet }) => type !== WORLD && packet;
    table.runUntil(() => table.find({ type: WORLD }).length);
    const [{ packet }] = table.find({ type: WORLD });
    const give = (length, piece, bytes) =>
      answer(spectator.receive(0, rewrite(packet, [...number(length), piece, ...bytes])));
    return { table, spectator, packet, give };
  }

  test.each([
    ['ok', 1_200_000, 0, 1150],
    ['junk', 1_200_001, 0, 1150],
    ['junk', 2000, 0, 1149],
    ['ok', 2000, 1, 850],
    ['junk', 2000, 1, 1150],
    ['junk', 2000, 2, 0],
  ])('says %s to a world of %i bytes whose piece %i has %i', (expected, length, piece, size) => {
    expect(asking().give(length, piece, Array(size).fill(0))).toBe(expected);
  });

  test('takes no piece of another length, one that is cut short, or one from a player that is not its host', () => {
    const { give, spectator, packet, table } = asking();
    const [other] = table.find({ from: 1, to: 2 });
    expect([give(2000, 1, Array(850).fill(0)), give(3000, 0, Array(1150).fill(0))]).toEqual(['ok', 'junk']);
    expect(answer(spectator.receive(0, rewrite(packet, [])))).toBe('junk');
    expect(answer(spectator.receive(1, rewrite(other.packet, [1, 0, 0], { type: WORLD })))).toBe('stale');
    expect(answer(spectator.receive(1, rewrite(other.packet, [], { type: IS_THERE })))).toBe('ok');
  });

  // A packed match is a list (13) of its tick, its world and its seats. Small numbers are 32 and up.
  const real = () => asking().table.find({ type: WORLD })[0].body;
  const replacing = (tick, world) => () => {
    const bytes = real();
    const seats = bytes.findIndex((byte, at) => byte === 13 && bytes[at + 1] === 2 && bytes[at + 2] === 13);
    return [13, 3, ...tick, ...world, ...bytes.slice(seats)];
  };
  test.each([
    ['is no list', () => [40]],
    ['is cut short', () => [13, 3, 40]],
    ['has no seats', () => [13, 3, 40, 1, 13, 0]],
    ['has a tick below 0', replacing([4, 1], [1])],
    ['has a tick that is no number', replacing([3], [1])],
    ['has a key that is no text', replacing([40], [16, 2, 40, 40])],
    ['has a view of a number', replacing([40], [12, 4, 40, 40, 32, 33])],
  ])('ignores a world that %s, and asks again', (_, make) => {
    const { table, spectator, give } = asking();
    const bytes = make();
    give(bytes.length, 0, bytes);
    table.split();
    table.run(140);
    expect(spectator.world).toBeUndefined();
    table.run(30);
    expect(spectator.world).toEqual(counting.create());
  });

  test('refuses ticks that lie over an hour ahead', () => {
    const { spectator, find, run } = watched();
    run(4);
    const { packet } = find({ from: 0, to: 2, type: MESSAGE }).at(-1);
    const ahead = (tick) => answer(spectator.receive(0, rewrite(packet, [2, 0, ...number(tick), 0, 0])));
    expect([ahead(2 ** 18), ahead(2 ** 18 + 100)]).toEqual(['ok', 'future']);
    expect(answer(spectator.receive(0, rewrite(packet, [])))).toBe('junk');
  });

  test('asks for more pieces at a time as they come, and again for one that was lost', () => {
    const table = createTable({ simulation: LARGE });
    let lost = 0;
    table.pass = ({ type, body, packet }) => !(type === WORLD && body[3] === 5 && !lost++) && packet;
    const spectator = table.watch();
    expect(table.runUntil(() => spectator.world)).toBeLessThan(20);
    const asked = table.find({ type: WANTS_WORLD }).map(({ body }) => body);
    expect(asked.flat().toSorted((a, b) => a - b)).toEqual([0, 1, 2, 3, 4, 5, ...[...Array(53).keys()].slice(5)]);
    expect(Math.max(...asked.map(({ length }) => length))).toBe(8);
  });

  test('goes to another player at once when its host reloads', () => {
    const { load, run, events, spectator, ends } = watched();
    load(0);
    run(40);
    expect(events[2].slice(0, 2)).toEqual(['resync', 'resync']);
    expect(ends[1].position - spectator.position).toBeLessThan(10);
  });

  test('follows the larger of two parties', () => {
    const table = createTable({ players: 3, timeout: 100 });
    table.pass = ({ from, to, packet }) => (from === 3 || to === 3 || from * to > 0) && packet;
    table.run(30);
    for (const seat of [0, 1]) table.tap(seat);
    table.run(10);
    const spectator = table.watch();
    table.run(20);
    expect(spectator.world.jumps).toEqual([0, 1, 0, 0]);
  });

  test("that gets the world just as a player takes over sees that player's empty ticks too", () => {
    const table = createTable({ timeout: 200 });
    table.run(30, [0]);
    table.load(0);
    table.split([0]);
    const spectator = table.watch();
    const hasParty = () => table.find({ from: 1, to: 0, type: MESSAGE }).length;
    table.sent.length = 0;
    table.runUntil(hasParty, [2, 1]);
    table.runUntil(() => spectator.world, [2]);
    table.run(20, [1, 2]);
    expect(table.events[2]).toEqual(table.events[1].toSpliced(0, 0, 'resync'));
  });
});

describe('a spectator', () => {
  test('waits until it has the world, and then stays close behind', () => {
    const table = createTable();
    const spectator = table.watch();
    expect([spectator.waiting, spectator.tickRate, spectator.paused]).toEqual([true, 60, false]);
    const ticks = table.runUntil(() => !spectator.waiting);
    expect(spectator.stats.dryTicks).toBe(ticks - 1);
    table.run(100);
    const { depth, roundTrip, rollback } = spectator.stats;
    expect([rollback, spectator.waiting, roundTrip > 0 && roundTrip < 40]).toEqual([0, false, true]);
    expect(depth).toBeLessThan(6);
  });

  test('slows down when it runs dry, and steps at most eight ticks at once to catch up', () => {
    const { spectator, run } = watched();
    run(30, [2]);
    expect([spectator.waiting, spectator.stats.depth, +spectator.tickRate.toFixed(1)]).toEqual([true, 0, 57.6]);
    run(40, [0, 1]);
    const from = spectator.position;
    spectator.tick();
    expect([spectator.position - from, spectator.stats.depth > 25]).toEqual([8, true]);
  });

  test('has a recording that starts from the world, even at tick 0', () => {
    const table = createTable({ data: 5, simulation: { ...counting, create: (data) => ({ jumps: [data, 0] }) } });
    table.load(0);
    table.split([1]);
    const spectator = table.watch();
    table.runUntil(() => spectator.world);
    expect(simulate(loadRecording(spectator.save()), counting).world.jumps[0]).toBe(5);
  });

  test('pauses with its loop, and names wrong options', () => {
    const spectator = createSpectator(counting, { players: 2, send() {}, tickRate: 30 });
    const pausedAfter = (call) => call() ?? spectator.paused;
    expect([pausedAfter(spectator.pause), pausedAfter(spectator.resume), spectator.tickRate]).toEqual([
      true,
      false,
      30,
    ]);
    expect(() => createSpectator(counting, { players: 2 })).toThrow('spectator options.send');
    expect(() => createSpectator(counting, { send() {} })).toThrow('spectator options.players');
    expect(() => createSpectator(counting, { players: 2, send() {}, onJoin: 1 })).toThrow('onJoin');
    expect(() => createSpectator({}, { players: 2, send() {} })).toThrow('simulation.actions');
    expect(answer(spectator.receive(2, new Uint8Array(9)))).toBe('junk');
  });
});

describe('a packed world', () => {
  const MARK = 'mark'.repeat(40);
  function lengthWith(extra) {
    const { find, spectator } = watched({ simulation: withExtra([extra, MARK]) });
    expect(spectator.world.extra).toStrictEqual([extra, MARK]);
    return Buffer.from(find({ type: WORLD })[0].body).indexOf(MARK);
  }

  test.each([
    [223, 1],
    [224, 3],
    [-1, 2],
    [0.5, 5],
    [0.0625, 8],
    [0.03125, 9],
    [2 ** 31, 9],
    [-0, 9],
    ['jumps', 2],
    [new Set([0, 0n]), 6],
    [Object.assign([], { 1: 0 }), 15],
  ])('has %o in %i bytes', (extra, length) => {
    expect(lengthWith([extra]) - lengthWith([])).toBe(length);
  });

  test('goes through save and restore', () => {
    const simulation = { ...counting, save: ({ jumps }) => jumps, restore: (jumps) => ({ jumps, restored: true }) };
    expect(watched({ simulation }).spectator.world).toEqual({ jumps: [0, 0, 0, 0], restored: true });
  });
});

describe('a returning player', () => {
  test('is a guest with the confirmed world, then catches up in an empty seat, and never holds the other up', () => {
    const table = createTable();
    table.run(30, [0]);
    const [other, peer] = table.ends;
    const waits = other.stats.dryTicks;
    expect([peer.joining, peer.world === peer.confirmed.world, peer.position]).toEqual([
      true,
      true,
      peer.confirmed.tick,
    ]);
    table.run(1);
    expect([peer.waiting, peer.stats.rollback, peer.tickRate, peer.firstRun]).toEqual([true, 0, 60, false]);
    expect(table.runUntil(() => !peer.joining)).toBeLessThan(35);
    expect(Math.abs(other.position - peer.position)).toBeLessThan(3);
    table.run(10);
    expect([other.stats.dryTicks, table.events]).toEqual([
      waits,
      [
        ['-1', '+1'],
        ['resync', '+1'],
      ],
    ]);
  });

  test('runs each tick that it is fed as a first run', () => {
    const firstRuns = new Set();
    let peer;
    const simulation = { ...counting, step: (world) => void (world === peer?.world && firstRuns.add(peer.firstRun)) };
    const table = createTable({ simulation });
    table.run(30, [0]);
    peer = table.ends[1];
    table.run(8);
    expect([...firstRuns]).toEqual([true]);
  });

  test('counts the presses that the others never got', () => {
    const table = createTable({ timeout: 200 });
    table.tap(1);
    table.run(1);
    table.split([1]);
    table.tap(1);
    table.run(4);
    table.run(20, [0]);
    table.split();
    table.run(50);
    expect([table.ends[1].dropped, table.ends[1].world.jumps[1]]).toEqual([1, 1]);
  });

  test('is not let in together with another that it cannot reach', () => {
    const table = createTable({ players: 4 });
    table.run(40, [2, 3]);
    table.pass = ({ from, to, packet }) => from + to !== 1 && packet;
    const waits = table.ends[2].stats.dryTicks;
    table.run(90);
    expect([table.ends.filter(({ joining }) => joining).length, table.ends[2].stats.dryTicks]).toEqual([1, waits]);
  });

  test('that finds nobody plays alone after the timeout, and gives way later though its seat is the lowest', () => {
    const table = createTable({ timeout: 500 });
    table.run(30, [1]);
    table.split([0]);
    expect(table.runUntil(() => !table.ends[0].joining)).toBe(32);
    table.run(5);
    table.split();
    table.run(60);
    expect(table.events.map((events) => events.includes('split'))).toEqual([true, false]);
  });

  test('whose partner has reloaded meanwhile goes on from its own world after a second', () => {
    const table = createTable();
    table.tap(0);
    table.run(5);
    table.run(30, [1]);
    table.load(1);
    const ticks = table.runUntil(() => !table.ends[0].joining);
    expect(Math.abs(ticks - 62)).toBeLessThan(3);
    table.run(60);
    expect([table.ends[1].world.jumps[0], table.ends[1].joining]).toEqual([1, false]);
  });

  test('takes over from the hidden tab that got furthest', () => {
    const table = createTable({ players: 3 });
    table.run(30, [1, 2]);
    table.tap(2);
    // Seat 1 never learns that seat 2 has gone on without it, since that comes in a hello.
    table.pass = ({ from, to, packet }) => !(from === 2 && to === 1 && packet[0] & HELLO) && packet;
    table.run(30, [2]);
    table.run(60, [0]);
    expect([table.ends[0].joining, table.ends[0].world.jumps[2]]).toEqual([false, 1]);
    table.split();
    table.run(120);
    expect([table.events.flat().includes('split'), table.ends.some(({ joining }) => joining)]).toEqual([false, false]);
  });
});

test.each([
  [[0], [1], [false, true]],
  [[0], [1, 2], [true, false, false]],
  [
    [1, 2],
    [0, 3],
    [false, true, true, false],
  ],
  [[0], [1], [2], [false, true, true]],
])('when %j and %j meet again, the smaller or the later gives way', (...groups) => {
  const expected = groups.pop();
  const table = createTable({ players: expected.length, timeout: 100 });
  table.split(...groups);
  table.run(30);
  table.split();
  table.run(100);
  expect(table.events.map((events) => events.includes('split'))).toEqual(expected);
  expect(table.ends.some(({ joining }) => joining)).toBe(false);
});
