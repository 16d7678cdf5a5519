import { button, configure, createInput, createReader, manual } from 'tickwise';
import { createPeer, createReceiver, createSender, createSpectator } from 'tickwise/net';
import { expect, test } from 'vitest';
import { direct } from './direct.js';
import { seeded } from './network.js';
import { game } from './peers.js';
import { actions } from './players.js';
import { seal, streamOf, word } from './seal.js';

const NOT_BYTES = [undefined, null, 7, 'text', [], {}, new Uint8Array(), new ArrayBuffer(0), new Uint8Array(1e6)];

const same = (a, b) => Buffer.compare(a, b) === 0;

/** Changes, adds, removes or cuts off a few bytes. Operations and large numbers begin with high bytes. */
function mutate(random, given) {
  const bytes = [...given];
  const below = (limit) => Math.floor(random() * limit);
  const byte = () => (random() < 0.5 ? 0xf0 + below(16) : below(256));
  for (let edits = 1 + below(3); edits; edits--) {
    const at = below(bytes.length);
    const edit = below(5);
    if (edit === 0) bytes[at] ^= 1 << below(8);
    else if (edit === 1) bytes[at] = byte();
    else if (edit === 2) bytes.splice(at, 0, ...Array.from({ length: 1 + below(5) }, byte));
    else bytes.splice(at, edit === 3 ? 1 : Infinity);
  }
  return Uint8Array.from(bytes);
}

/** A mutation with a right seal, as a cheat would make it. */
const forge = (random, packet, fingerprint) =>
  seal(mutate(random, packet.subarray(0, -4)), fingerprint, streamOf(packet, fingerprint));

function fidget(random, { source, input }) {
  source.set('PadLeftX', random());
  source.set('Space', +(random() < 0.5));
  if (random() < 0.1) configure(input, 'jump', { repeat: { delay: Math.floor(random() * 500), interval: 20 } });
}

test('damaged packets change nothing at either end', () => {
  const random = seeded(1);
  const pair = direct();
  let accepted = 0;
  for (let tick = 0; tick < 2000; tick++) {
    fidget(random, pair);
    const made = pair.sender.tick();
    for (const [from, to] of [
      [pair.sender, pair.receiver],
      [pair.receiver, pair.sender],
    ]) {
      const packet = from.packet();
      const damaged = Array.from({ length: 10 }, () => mutate(random, packet)).filter((bytes) => !same(bytes, packet));
      for (const junk of [...damaged, ...NOT_BYTES, to.packet()]) accepted += to.receive(junk).ok;
      to.receive(packet);
    }
    expect(`${pair.receiver.next()}`).toBe(`${made}`);
  }
  expect(accepted).toBe(0);
});

test('forged packets never make a sender or receiver throw', () => {
  const random = seeded(2);
  const { fingerprint } = createReader(actions);
  const answers = new Set();
  for (let round = 0; round < 400; round++) {
    const pair = direct(actions, round % 2 ? { maxAge: 50 } : { allowSettings: () => true });
    for (let tick = 0; tick < 40; tick++) {
      fidget(random, pair);
      pair.sender.tick();
      for (let i = 0; i < 3; i++)
        answers.add(pair.receiver.receive(forge(random, pair.sender.packet(), fingerprint)).reason);
      pair.sender.receive(forge(random, pair.receiver.packet(), fingerprint));
      if (random() < 0.2) pair.exchange();
      pair.serve();
      expect(Math.abs(pair.sender.tickRate - 60) < 2.5 && pair.receiver.depth >= 0).toBe(true);
    }
  }
  expect([...answers]).toEqual(expect.arrayContaining([undefined, 'junk', 'future']));
});

function threePeers(pass) {
  const seats = [0, 1, 2].map((seat) => {
    const source = manual();
    const input = createInput(game.actions, { source });
    const send = (to, packet) => pass(seat, packet, (bytes) => seats[to].peer.receive(seat, bytes));
    return { source, input, peer: createPeer(game, { input, seat, players: 3, send, timeout: 200 }) };
  });
  return seats;
}

test('damaged packets change nothing at a peer', () => {
  const random = seeded(3);
  let accepted = 0;
  const seats = threePeers((_, packet, receive) => {
    const damaged = Array.from({ length: 5 }, () => mutate(random, packet)).filter((bytes) => !same(bytes, packet));
    for (const junk of [...damaged, ...NOT_BYTES]) accepted += receive(junk).ok;
    receive(packet);
  });
  for (let tick = 0; tick < 1500; tick++) {
    fidget(random, seats[tick % 3]);
    seats[tick % 3].peer.tick();
  }
  expect([accepted, seats[0].peer.confirmed.tick]).toEqual([0, 500]);
  for (const seat of [0, 3, -1, '1', undefined])
    expect(seats[0].peer.receive(seat, new Uint8Array(9)).reason).toBe('junk');
});

test('forged packets never make a peer throw or predict too far', () => {
  const random = seeded(4);
  const { fingerprint } = createReader(game.actions);
  const answers = new Set();
  for (let round = 0; round < 200; round++) {
    const seats = threePeers((from, packet, receive) => {
      if (from === 1) for (let i = 0; i < 3; i++) answers.add(receive(forge(random, packet, fingerprint)).reason);
      if (random() < 0.7) receive(packet);
    });
    for (let tick = 0; tick < 60; tick++) {
      for (const seat of seats.slice(0, tick < 20 ? 3 : 2)) {
        fidget(random, seat);
        seat.peer.tick();
        expect(seat.peer.position - seat.peer.confirmed.tick).toBeLessThanOrEqual(8);
      }
    }
  }
  expect([...answers]).toEqual(expect.arrayContaining([undefined, 'junk', 'future']));
});

test('forged packets never make a host, a returning player or a spectator throw', () => {
  const random = seeded(5);
  const { fingerprint } = createReader(game.actions);
  const types = new Set();
  // A forged world may be anything, so this game reads none of it.
  const simulation = { actions: game.actions, create: () => ({ list: [1.5, 'text', new Map([[1, {}]])] }), step() {} };
  for (let round = 0; round < 150; round++) {
    const ends = [];
    const send = (from) => (to, packet) => {
      types.add(packet[0] & 7);
      if (random() < 0.3) ends[to]?.receive(from, forge(random, packet, fingerprint));
      ends[to]?.receive(from, packet);
    };
    const join = (seat) => {
      const input = createInput(game.actions, { source: manual() });
      ends[seat] = createPeer(simulation, { input, seat, players: 2, send: send(seat) });
    };
    [0, 1].forEach(join);
    ends[2] = createSpectator(simulation, { players: 2, send: send(2) });
    for (let tick = 0; tick < 80; tick++) {
      if (tick === 10) join(1);
      for (const end of ends) end.tick();
      expect(ends[0].position - ends[0].confirmed.tick).toBeLessThanOrEqual(8);
    }
  }
  expect([...types].sort()).toEqual([3, 4, 5, 6, 7]);
});

test('a peer that sends ticks and acknowledges none is not followed for ever', () => {
  const input = createInput(game.actions, { source: manual() });
  const peer = createPeer(game, { input, seat: 0, players: 2, send() {} });
  const { fingerprint } = input;
  const key = [...Buffer.from(fingerprint, 'hex')].reverse();
  const number = (value) => (value < 128 ? [value] : [(value & 127) | 128, value >> 7]);
  const reasons = Array.from({ length: 200 }, (_, i) => {
    peer.tick();
    const body = [
      0x2b,
      9,
      0,
      0,
      0,
      ...key,
      0x21,
      ...Array(8).fill(0),
      ...[3, 0, 0, 0, 0],
      ...number(i + 1),
      ...number(2 * (i + 1)),
      5,
      0xf8,
    ];
    return peer.receive(1, seal(body, fingerprint, 9)).reason;
  });
  expect(reasons).toEqual([...Array(128).fill(undefined), ...Array(72).fill('junk')]);
});

test('the far future is ignored', () => {
  const pair = direct();
  pair.online(3);
  const { fingerprint } = pair.input;
  const stream = streamOf(pair.sender.packet(), fingerprint);
  const yearsOfQuiet = [0x21, ...word(stream), 0, 0, 3, 0xf0, 255, 255, 255, 255, 15];
  expect(pair.receiver.receive(seal(yearsOfQuiet, fingerprint, stream))).toEqual({ ok: false, reason: 'future' });
  expect(pair.sender.receive(seal([0x22, 100, 0, 0, 0], fingerprint, stream))).toEqual({ ok: false, reason: 'future' });
  expect(pair.receiver.depth).toBe(0);
});

test('another game is told apart from junk', () => {
  const receiver = createReceiver(actions);
  const packetOf = (definitions, tickRate) =>
    createSender(createInput(definitions, { source: manual(), tickRate })).packet();
  const others = [
    packetOf(actions, 30),
    packetOf({ ...actions, jump: button([], { buffer: 99 }) }),
    packetOf({ a: button([]) }),
  ];
  for (const packet of others) expect(receiver.receive(packet)).toEqual({ ok: false, reason: 'fingerprint' });

  const { fingerprint } = receiver.reader;
  const packet = packetOf(actions);
  const newer = seal([packet[0] + 0x10, ...packet.subarray(1, -4)], fingerprint, streamOf(packet, fingerprint));
  expect(receiver.receive(newer)).toEqual({ ok: false, reason: 'version' });
  for (const form of [packet.buffer, Buffer.from(packet), new DataView(packet.buffer)]) {
    expect(receiver.receive(form)).toEqual({ ok: true });
  }
});
