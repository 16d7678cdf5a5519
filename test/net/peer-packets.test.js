import { button, configure, createInput, manual, presence } from 'tickwise';
import { createPeer } from 'tickwise/net';
import { loadRecording, verify } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';
import { answer, bodyOf, END, edge, HELLO, number, PEER, packetsFor, quiet, settings } from './by-hand.js';
import { streamOf, word } from './seal.js';

const actions = { jump: button(['Space']), seat: presence() };
const { sealed, hello, fingerprint } = packetsFor(actions);
const LETTERS = { up: '.', pressed: 'P', held: 'H', released: 'R' };

/** The world has one letter for each seat and tick, and a dash for an empty seat. */
const game = {
  actions,
  create: () => [],
  step(world, ...players) {
    for (const [i, { jump, seat }] of players.entries())
      world[i] = (world[i] ?? '') + (seat.present ? LETTERS[jump.state] : '-');
  },
};
const fold = (behind) => number(behind < 0 ? -2 * behind - 1 : 2 * behind);
/** A hello from a match with other data, which has heard nobody unless it names the stream `heard`. */
const greeting = (stream, introduction, body, heard = 0) =>
  hello(PEER, stream, introduction, word(2), word(heard), body);
/** The flags of a packet, and what follows the clocks and a hello's report. */
function messageOf(packet) {
  const [flags, , , ...rest] = bodyOf(packet).slice(packet[0] & HELLO ? 9 : 0);
  return [flags, ...rest.slice(packet[0] & HELLO ? 2 : 0)];
}
const WITHOUT_2 = 0b011;

/** The peer in seat 0. The test speaks for the others, whose streams are their seats. */
function start(options, simulation = game) {
  const source = manual();
  const input = createInput(actions, { source, tickRate: options?.tickRate });
  const { tickRate, players = 3, ...rest } = options ?? {};
  const [sent, left] = [[], []];
  const peer = createPeer(simulation, {
    input,
    seat: 0,
    players,
    inputDelay: 0,
    send: (to, packet) => sent.push({ to, packet }),
    onLeave: (...given) => left.push(given),
    ...rest,
  });

  /** `has` is the newest tick of each seat. By default the ticks are all of the sender's, with no change. */
  function body(seat, has, parts = {}) {
    const { flags = 0, seats = 2 ** players - 1, report = [0, 0], checksum } = parts;
    const { count = has[seat], ticks = quiet(count) } = parts;
    const behind = has.flatMap((tick, other) => (other === seat ? [] : fold(has[seat] - tick)));
    const head = [flags | seats | (checksum ? 0x10 : 0), 0, 0, ...report];
    return [head, number(has[seat]), behind, checksum ?? [], number(4 * count + seat), ticks].flat();
  }
  const hear = (seat, has, parts) =>
    answer(peer.receive(seat, greeting(seat, 16 * players + seat, body(seat, has, parts), parts?.heard)));
  function tick(count = 1) {
    for (let i = 0; i < count; i++) peer.tick();
  }
  const lastTo = (seat) => sent.findLast(({ to }) => to === seat).packet;
  return { source, input, peer, sent, left, body, hear, tick, lastTo };
}

describe('a packet from another peer', () => {
  const relayed = (seat, count, ...ticks) => [...quiet(1), END, 4 * count + seat, ...ticks.flat()];

  test.each([
    ['junk', 'is for another seat', [0, 1, 0], { flags: 0x40 }],
    ['junk', 'drops its sender', [0, 1, 0], { seats: 0b101 }],
    ['junk', 'counts a seat that there is not', [0, 1, 0], { seats: 0b1111 }],
    ['junk', 'has a standing that there is not', [0, 1, 0], { report: [3, 0] }],
    ['stale', 'is from another match and does not count its receiver', [0, 1, 0], { seats: 0b110 }],
    ['junk', 'has less than no tick of a seat', [0, 1, -1], {}],
    ['junk', 'begins before the first tick', [0, 1, 0], { count: 2 }],
    ['junk', 'runs past its newest tick', [0, 1, 0], { ticks: quiet(2) }],
    ['junk', 'is cut short', [0, 1, 0], { ticks: [0x11] }],
    ['junk', 'passes on a seat that there is not', [0, 1, 1], { seats: WITHOUT_2, ticks: relayed(3, 1, 0xf8) }],
    ['junk', 'passes on a seat twice', [0, 1, 1], { seats: WITHOUT_2, ticks: relayed(2, 1, 0xf8, END, 6, 0xf8) }],
    ['ok', 'passes on a seat that is dropped', [0, 1, 1], { seats: WITHOUT_2, ticks: relayed(2, 1, 0xf8) }],
    ['ok', 'passes it on with a gap, which is left out', [0, 1, 2], { seats: WITHOUT_2, ticks: relayed(2, 1, 0xf8) }],
    ['ok', 'leaves a gap, which is left out', [0, 2, 0], { count: 1 }],
    ['ok', "has all of its receiver's ticks", [4, 1, 0], {}],
    ['future', 'has more of them than there are', [5, 1, 0], {}],
    ['ok', 'is 128 ticks ahead of what it has', [0, 128, 0], {}],
    ['junk', 'is 129 ahead of one seat', [1, 129, 0], {}],
    ['ok', 'is 129 ahead of a seat that it dropped', [1, 129, 0], { seats: WITHOUT_2 }],
    ['ok', 'has a tick 256 ahead of its receiver', [0, 1, 260], {}],
    ['future', 'has one 257 ahead', [0, 1, 261], {}],
  ])('is %s if it %s', (expected, _, has, parts) => {
    const { hear, tick } = start();
    tick(4);
    expect(hear(1, has, parts)).toBe(expected);
  });

  test('gives no tick of another seat that plays', () => {
    const { peer, hear, tick } = start();
    expect(hear(1, [0, 1, 1], { ticks: relayed(2, 1, edge(0)) })).toBe('ok');
    tick();
    expect([peer.world[2], peer.confirmed.tick]).toEqual(['.', 0]);
  });

  test('needs a hello from that seat of that match, and then the same stream', () => {
    const { peer, body } = start();
    const message = body(1, [0, 0, 0]);
    const brief = body(1, [0, 0, 0], { report: [] });
    const packets = [
      [sealed(PEER, 5, brief), 'future'],
      [greeting(5, 0x32, message), 'junk'],
      [greeting(5, 0x21, message), 'junk'],
      [greeting(5, 0x31, message), 'ok'],
      [sealed(PEER, 5, brief), 'ok'],
      [sealed(PEER, 6, brief), 'junk'],
      [sealed(PEER, 5, body(1, [0, 0, 0], { report: [], seats: 0b110 })), 'junk'],
      [sealed(PEER + 2, 5, brief), 'junk'],
      [greeting(6, 0x31, message), 'stale'],
    ];
    expect(packets.map(([packet]) => answer(peer.receive(1, packet)))).toEqual(packets.map(([, expected]) => expected));
    peer.disconnect(1);
    const bySeat = [0, 1, 3, '1'].map((seat) => answer(peer.receive(seat, sealed(PEER, 5, brief))));
    expect(bySeat).toEqual(['junk', 'stale', 'junk', 'junk']);
  });
});

describe('a peer sends', () => {
  test.each([
    [{}, 'x.x.x.'],
    [{ tickRate: 30 }, 'xxxxxx'],
    [{ tickRate: 120, maxPrediction: 40 }, 'x...x.'],
    [{ tickRate: 240, maxPrediction: 12 }, 'x..x..'],
  ])('with %j on the quiet ticks %s', (options, expected) => {
    const { sent, tick } = start({ players: 2, ...options });
    expect([...expected].map(() => ((tick() ?? sent.splice(0).length) ? 'x' : '.')).join('')).toBe(expected);
  });

  test('at once for an edge, and on every tick while it waits', () => {
    const { source, sent, tick, peer } = start({ players: 2 });
    expect([peer.waiting, peer.firstRun]).toEqual([false, false]);
    tick();
    tick(source.press('Space'));
    expect(sent.splice(0)).toHaveLength(2);
    tick(6);
    sent.length = 0;
    tick(4);
    expect([sent.length, peer.waiting, { ...peer.stats }]).toMatchObject([4, true, { depth: 4, dryTicks: 4 }]);
  });

  test('a hello until the other has heard it, and only the ticks that each one lacks', () => {
    const { source, hear, tick, lastTo } = start({ tickRate: 60 });
    tick(2);
    hear(1, [2, 5, 0], { heard: streamOf(lastTo(1), fingerprint) });
    tick(source.press('Space'));
    expect([lastTo(1)[0], ...messageOf(lastTo(1))]).toEqual([PEER, 0x27, 3, 3, 6, 4, ...edge(0)]);
    expect([lastTo(2)[0], ...messageOf(lastTo(2))]).toEqual([PEER | HELLO, 0x47, 3, 3, 6, 12, 0xf9, ...edge(0)]);
  });

  test('its checksum in one packet of four', () => {
    const { sent, tick } = start({ players: 2, maxPrediction: 1 }, { ...game, checksum: () => 5 });
    tick(6);
    expect(sent.map(({ packet }) => messageOf(packet)[0])).toEqual([0x33, 0x23, 0x23, 0x23, 0x33, 0x23]);
  });
});

test('a rollback runs again from the first tick that was predicted wrongly, and no other tick does', () => {
  const { peer, hear, tick } = start({ players: 2 });
  tick(6);
  hear(1, [0, 4], { ticks: [0xf9, ...edge(0), 0xf8] });
  tick();
  expect([peer.stats.rollback, peer.world[1], peer.confirmed.world[1]]).toEqual([4, '..PHHHH', '..PH']);
  hear(1, [0, 9], { count: 5, ticks: [0xfb, ...edge(1)] });
  tick();
  expect([peer.stats.rollback, peer.world[1], peer.confirmed.tick]).toEqual([0, '..PHHHHH', 8]);
});

test("a rollback takes back a change of the local player's settings, and makes it again on its tick", () => {
  const counting = { actions, create: () => ({ steps: 0 }), step: (world, { jump }) => (world.steps += jump.steps) };
  const { source, input, peer, hear, tick } = start({ players: 2, allowSettings: () => true }, counting);
  source.press('Space');
  tick(4);
  configure(input, 'jump', { repeat: { delay: 0, interval: { ticks: 1 } } });
  tick(2);
  hear(1, [0, 1], { ticks: [...settings(0, '{"buffer":50}'), ...edge(0)] });
  tick();
  expect([peer.stats.rollback, peer.world.steps]).toEqual([6, 4]);
});

describe('a peer that leaves', () => {
  test('is gone once those who remain have dropped it and have the same ticks of it', () => {
    const { peer, left, hear, tick, lastTo } = start();
    hear(2, [0, 0, 2], { ticks: [...edge(0), 0xf8] });
    tick(5);
    peer.disconnect(2);
    hear(1, [0, 8, 1], { seats: WITHOUT_2 });
    tick(2);
    expect([left, bodyOf(lastTo(1)).slice(-3)]).toEqual([[], [END, 6, 0xf8]]);
    hear(1, [0, 8, 2], { seats: WITHOUT_2 });
    tick(2);
    expect([left, peer.world[2]]).toEqual([[[2, 3]], 'PH-------']);
    expect(bodyOf(lastTo(1)).slice(-5)).toEqual([END, 6, 0x03, 0, 0]);
    hear(1, [0, 8, 3], { seats: WITHOUT_2 });
    tick(2);
    expect(bodyOf(lastTo(1))).not.toContain(END);
  });

  test('stays while another still listens to it', () => {
    const { peer, left, hear, tick } = start();
    peer.disconnect(2);
    hear(1, [0, 8, 0]);
    tick();
    expect(left).toEqual([]);
  });

  test('is gone at once if another passes on its empty tick', () => {
    const { peer, left, hear, tick } = start();
    hear(1, [0, 3, 2], { seats: WITHOUT_2, ticks: [0xfa, END, 10, ...edge(0), 0x03, 0, 0] });
    tick(3);
    expect([left, peer.confirmed.world[2]]).toEqual([[[2, 2]], 'P--']);
  });

  test('gets no more ticks once that is agreed', () => {
    const { peer, left, hear, tick } = start();
    hear(1, [0, 1, 1], { seats: WITHOUT_2, ticks: [0xf8, END, 6, ...edge(0)] });
    tick();
    hear(1, [0, 3, 3], { seats: WITHOUT_2, ticks: [0xfa, END, 10, ...edge(1), ...edge(2)] });
    tick(2);
    expect([left, peer.confirmed.world[2]]).toEqual([[[2, 2]], 'P--']);
  });

  test('by silence is dropped on the tick after the timeout', () => {
    const { left, tick } = start({ players: 2, timeout: { ticks: 10 } });
    tick(10);
    expect(left).toEqual([]);
    tick();
    expect(left).toEqual([[1, 1]]);
  });

  test.each([
    [6, 'stale'],
    [5, 'ok'],
  ])('by silence, when the other was last heard on tick %i of 11, is %s', (heard, expected) => {
    const { hear, tick } = start({ timeout: { ticks: 10 } });
    tick(heard);
    hear(1, [0, 0, 0]);
    tick(11 - heard);
    expect(hear(2, [0, 0, 0])).toBe(expected);
  });
});

test('a peer speeds up by 1.5% for each tick that it is behind the others on average', () => {
  const { peer, hear, tick } = start();
  hear(1, [0, 6, 0]);
  hear(2, [0, 0, 2]);
  hear(1, [0, 1, 0]);
  tick();
  expect(peer.tickRate).toBeCloseTo(60 * (1 + (0.015 * (3 + 1)) / 2));
});

describe('checksums', () => {
  const summed = { ...game, checksum: (world) => world[0]?.length ?? 0 };
  function compare(simulation, ticks, ...checksums) {
    const desyncs = [];
    const { hear, tick } = start({ players: 2, onDesync: (desync) => desyncs.push(desync) }, simulation);
    for (let at = 1; at <= ticks; at++) tick(+(hear(1, [at - 1, at], { count: 1 }) === 'ok'));
    for (const [at, sum] of checksums) hear(1, [ticks, ticks], { checksum: [at, ...word(sum)] });
    tick();
    return desyncs;
  }

  test('are compared at the start and twice a second, and only the newest counts', () => {
    expect(compare(summed, 0, [0, 1])).toEqual([{ seat: 1, tick: 0, local: 0, remote: 1 }]);
    expect(compare(summed, 31, [30, -1], [30, 30], [0, 0])).toEqual([
      { seat: 1, tick: 30, local: 30, remote: 2 ** 32 - 1 },
    ]);
    expect([compare(summed, 31, [30, 30]), compare(summed, 31, [29, 1])]).toEqual([[], []]);
  });

  test('that differ are no fault in a game that does not ask', () => {
    const { hear, tick, peer } = start({ players: 2, onLeave: undefined }, summed);
    hear(1, [0, 0], { checksum: [0, ...word(1)] });
    tick();
    peer.disconnect(1);
    tick();
    expect(peer.confirmed.tick).toBe(2);
  });

  test('are in the recording', () => {
    const { peer, tick } = start({ players: 2 }, summed);
    peer.disconnect(1);
    tick(70);
    const verdictWith = (simulation) => verify(loadRecording(peer.save()), simulation).ok;
    expect([verdictWith(summed), verdictWith({ ...summed, checksum: () => 1 })]).toEqual([true, false]);
  });
});

test('a match that begins with a used and paused input leaves it paused', () => {
  const source = manual();
  const input = createInput(actions, { source, tickRate: 30 });
  source.press('Space');
  input.tick();
  input.pause();
  const peer = createPeer(game, { input, seat: 1, players: 2, send() {} });
  expect([peer.paused, peer.dropped]).toEqual([true, 0]);
});

test('a world that cannot be copied is refused with the reason and the remedy', () => {
  const create = (world) => () => start({}, { ...game, create: () => world });
  const remedy = 'Make it plain data, or give the simulation save() and restore().';
  expect(create({ id: Symbol('a') })).toThrow(
    `A rollback must copy the world. Symbol(a) could not be cloned. ${remedy}`,
  );
  expect(create(new (class Level {})())).toThrow(`A copy of a Level has lost its class. ${remedy}`);
  expect(create(Object.create(null))).not.toThrow();
});
