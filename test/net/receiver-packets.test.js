import { button, bytes, createReader, gesture } from 'tickwise';
import { createReceiver } from 'tickwise/net';
import { describe, expect, test } from 'vitest';
import {
  ACK,
  answer,
  bodyOf,
  DROPPED,
  END,
  edge,
  edges,
  HELLO,
  INPUT,
  number,
  packetsFor,
  quiet,
  SETTINGS,
  STEP,
  settings,
} from './by-hand.js';
import { streamOf, word } from './seal.js';

const ACTIONS = { jump: button(['Space']) };
const { fingerprint, key, sealed, hello, input } = packetsFor(ACTIONS);
const IDLE = [1, 0];
const first = (stream, ...ticks) => hello(INPUT, stream, IDLE, 0, 0, 0, ...ticks);

/** A receiver that has met stream 7. `send` goes on from the last tick that it acknowledged. */
function seated(options, actions = ACTIONS) {
  const receiver = createReceiver(actions, options);
  const packets = packetsFor(actions, { tickRate: options?.tickRate });
  receiver.receive(packets.hello(INPUT, 7, IDLE, 0, 0, 0));
  const sendFrom = (from, ...ticks) => answer(receiver.receive(packets.input(7, from, ...ticks)));
  let newest = 0;
  function send(count, ...ticks) {
    newest += count;
    return sendFrom(newest - count, ...(ticks.length ? ticks : [quiet(count)]));
  }
  const { jump } = receiver.reader.actions;
  const serve = (count, read = () => +jump.pressed) => Array.from({ length: count }, () => receiver.next() && read());
  const correction = () => Int8Array.from(bodyOf(receiver.packet())).at(-3);
  return { receiver, jump, send, sendFrom, serve, correction };
}

describe('a packet with a right seal', () => {
  const padded = (length) => settings(0, '{}'.padEnd(length));

  test.each([
    ['quiet ticks inside a tick', [0x10, 3, 0xf8, 0x01, 1]],
    ['a tick that does not end', [0x10, 3]],
    ['the end inside a tick', [0x10, 3, END]],
    ['a run past the snapshot', [0x13, 3, 0]],
    ['a step past the snapshot', [STEP, 2, 0x01, 3]],
    ['a run that is cut short', [0x11]],
    ['an unknown operation', [0xf7, ...edge(0)]],
    ['a number of six bytes', [0xf0, 0x81, 0x80, 0x80, 0x80, 0x80, 0]],
    ['bytes after its end', [END, 1, 0]],
    ['settings that are no JSON', [...settings(0, '{'), ...edge(0)]],
    ['settings for no action', [...settings(1, '{}'), ...edge(0)]],
    ["a setting that is not the reader's", [...settings(0, '{"toggle":true}'), ...edge(0)]],
    ['settings that are cut short', [SETTINGS, 0, 9, 123]],
    ['401 bytes of settings on a tick', [...padded(200), ...padded(201), ...edge(0)]],
  ])('and %s is junk, and none of it counts', (_, ticks) => {
    const { receiver, sendFrom } = seated();
    expect([sendFrom(0, 0xf8, ticks), receiver.depth]).toEqual(['junk', 0]);
  });

  test.each([
    ['a step', [STEP, 1, 0x01, 3]],
    ['two runs', [0x00, 1, 0x01, 3]],
    ['an end with nothing after it', [...edge(0), END]],
    ['a number of five bytes', [...edge(0), 0xf0, 0x80, 0x80, 0x80, 0x80, 0]],
    ['400 bytes of settings on each of two ticks', [...padded(400), ...edge(0), ...padded(400), ...edge(1)]],
  ])('and %s is read', (_, ticks) => {
    const { sendFrom, serve } = seated();
    expect([sendFrom(0, ticks), ...serve(2)]).toEqual(['ok', 1, 0]);
  });

  test.each([
    ['ok', 'of 1,199 bytes', first(7, Array(1181).fill(0xf8))],
    ['junk', 'of 1,200 bytes', first(7, Array(1182).fill(0xf8))],
    ['junk', 'of another type', hello(ACK, 7, IDLE, 0, 0, 0)],
    ['junk', 'from stream 0', first(0)],
    ['junk', 'that names another stream', sealed(INPUT | HELLO, 7, word(8), key, IDLE, 0, 0, 0)],
    ['junk', 'that ends inside its head', sealed(INPUT | HELLO, 7, word(7), key.slice(0, 3))],
    ['junk', 'that ends inside its snapshot', hello(INPUT, 7, 1)],
    ['ok', 'that went to the receiver before', input(7, 5)],
    ['version', 'of version 3', hello(0x31, 7, IDLE, 0, 0, 0)],
  ])('is %s with a hello %s', (expected, _, packet) => {
    expect(answer(createReceiver(ACTIONS).receive(packet))).toBe(expected);
  });

  test('may reach 2 ** 26 ticks past what has arrived, the unsent ones included', () => {
    const { sendFrom } = seated();
    sendFrom(0, quiet(5));
    const unsent = (ticks) => sendFrom(5, quiet(1), END, number(ticks));
    expect([unsent(2 ** 26), unsent(2 ** 26 - 1)]).toEqual(['future', 'ok']);
  });

  test('that leaves a gap adds no tick', () => {
    const { receiver, sendFrom } = seated();
    expect([sendFrom(1, edge(0)), receiver.depth]).toEqual(['ok', 0]);
  });
});

test('a packet may come as a buffer or as any view of one, and a buffer that was transferred is junk', () => {
  const packet = first(7);
  const inside = Uint8Array.of(9, ...packet, 9).buffer;
  const gone = packet.slice().buffer;
  const viewOfGone = new DataView(gone);
  structuredClone(gone, { transfer: [gone] });
  const given = [packet.buffer, new DataView(inside, 1, packet.length), gone, viewOfGone, [...packet], null];
  const answers = given.map((bytes) => answer(createReceiver(ACTIONS).receive(bytes)));
  expect(answers).toEqual(['ok', 'ok', 'junk', 'junk', 'junk', 'junk']);
});

test('ticks that have arrived already are skipped, with their settings and their count of drops', () => {
  const { receiver, sendFrom, serve } = seated({ allowSettings: () => true });
  const old = [...settings(0, '{"buffer":50}'), DROPPED, 5, ...edge(0)];
  expect([sendFrom(0, old), sendFrom(0, old), sendFrom(0, old, edges(2, 1)), sendFrom(0, old)]).toEqual(
    Array(4).fill('ok'),
  );
  expect([receiver.depth, ...serve(4), receiver.dropped]).toEqual([3, 0, 0, 1, 0, 5]);
  expect(receiver.reader.fingerprint).not.toBe(fingerprint);
});

describe('a tick that stands for dropped ones', () => {
  const read = ({ down, pressed, released }) => `${+down}${+pressed}${+released}`;

  test('releases what was let go, presses nothing, and later edges still count', () => {
    const { sendFrom, serve, jump } = seated({ target: 9 });
    sendFrom(0, edge(0), DROPPED, 0, edge(1), DROPPED, 1, edge(2), edge(3), edge(0));
    expect(serve(5, () => read(jump))).toEqual(['110', '001', '100', '001', '110']);
  });

  test('releases nothing that is still held, or that was never seen down', () => {
    const { sendFrom, serve, jump } = seated({ target: 9 });
    sendFrom(0, DROPPED, 1, edge(1), edge(2), DROPPED, 0, edge(2));
    expect(serve(3, () => read(jump))).toEqual(['000', '110', '100']);
  });
});

describe('maxAge', () => {
  test.each([
    [3, [1], 0],
    [4, [0], 1],
  ])('of 3 ticks, with a press that is %i old', (age, pressed, dropped) => {
    for (const after of [[quiet(age)], [END, age]]) {
      const { receiver, sendFrom, serve } = seated({ maxAge: { ticks: 3 } });
      sendFrom(0, edge(0), ...after);
      expect([serve(1), receiver.dropped]).toEqual([pressed, dropped]);
    }
  });

  test('drops a press that would be too old on the next tick too, and keeps the settings of what it drops', () => {
    const { receiver, sendFrom, serve } = seated({ maxAge: { ticks: 3 }, target: 9, allowSettings: () => true });
    sendFrom(0, edges(2), settings(0, '{"buffer":50}'), edges(2, 2), quiet(2));
    expect([serve(1), receiver.dropped, receiver.depth]).toEqual([[0], 2, 3]);
    expect(receiver.reader.fingerprint).not.toBe(fingerprint);
  });
});

describe('an acknowledgement', () => {
  test('has the newest tick, the depth up to 255, and the dry ticks', () => {
    const { receiver, send, serve } = seated();
    serve(3);
    send(127);
    expect(bodyOf(receiver.packet()).toSpliced(1, 1)).toEqual([127, 127, 3]);
    send(173);
    expect(bodyOf(receiver.packet()).toSpliced(2, 1)).toEqual([...number(300), 255, 3]);
    expect({ ...receiver.stats }).toEqual({ roundTrip: 0, depth: 300, dryTicks: 3, rollback: 0 });
  });

  test('is for nobody before the first packet, and after a second of silence', () => {
    const { receiver, serve } = seated();
    const whom = (from) => streamOf(from.packet(), fingerprint);
    expect([whom(createReceiver(ACTIONS)), ...serve(61, () => whom(receiver)).slice(-2)]).toEqual([0, 7, 0]);
  });
});

test('a seat is empty until its first packet, and empty again after a second of dry ticks', () => {
  const receiver = createReceiver(ACTIONS);
  const served = () => [[...receiver.next()], receiver.present];
  expect([receiver.present, served(), receiver.stats.dryTicks]).toEqual([false, [[0, 0], false], 0]);
  receiver.receive(first(7));
  expect([receiver.present, served()]).toEqual([false, [IDLE, true]]);
  for (let tick = 1; tick < 60; tick++) receiver.next();
  expect([served(), served(), receiver.stats.dryTicks]).toEqual([[IDLE, true], [[0, 0], false], 60]);
});

describe('streams', () => {
  test('one that replaces another before the first tick comes after it, by way of an empty seat', () => {
    const receiver = createReceiver(ACTIONS);
    receiver.receive(first(7, edge(0)));
    receiver.receive(first(8, edge(0)));
    expect(Array.from({ length: 4 }, () => [...receiver.next()])).toEqual([[1, 3], [0, 0], IDLE, [1, 3]]);
  });

  test('8 may wait, and their changes count against the 1,024 that the queue holds', () => {
    const { receiver, sendFrom } = seated();
    sendFrom(0, edges(500));
    const join = (stream, count) => answer(receiver.receive(first(stream, edges(count))));
    expect([join(8, 500), join(9, 30), bodyOf(receiver.packet())[0]]).toEqual(['ok', 'ok', 24]);
    expect([join(9, 30), join(10, 0), join(11, 1)]).toEqual(['full', 'ok', 'full']);
    expect([12, 13, 14, 15, 16].map((stream) => join(stream, 0))).toEqual(['ok', 'ok', 'ok', 'ok', 'full']);
  });

  test('the last 64 are known again', () => {
    const receiver = createReceiver(ACTIONS);
    for (let stream = 1; stream <= 65; stream++) {
      receiver.receive(first(stream));
      receiver.next();
      receiver.next();
    }
    expect([2, 1].map((stream) => answer(receiver.receive(first(stream))))).toEqual(['stale', 'ok']);
  });

  test('an earlier one gets a silent seat back only by a hello with new ticks', () => {
    const { receiver, send, sendFrom, serve } = seated();
    send(1);
    receiver.receive(first(8));
    const greet = (ticks) => answer(receiver.receive(first(7, quiet(ticks))));
    expect(greet(2)).toBe('stale');
    serve(61);
    expect([sendFrom(1, quiet(1)), greet(1), greet(2)]).toEqual(['stale', 'stale', 'ok']);
  });
});

describe('the pace', () => {
  /** Sends one tick for each that is served, on top of `depth` - 1. */
  function steady(depth, options, ticks = 200) {
    const seat = seated(options);
    seat.send(depth - 1);
    for (let tick = 0; tick < ticks; tick++) seat.serve(+(seat.send(1) === 'ok'));
    return seat;
  }

  test.each([
    [5, 60, 0],
    [4, 60, 20],
    [6, 60, -20],
    [1, 60, 40],
    [4, 30, 20],
    [4, 120, 10],
  ])('at a depth of %i, a target of 5 and %i Hz is corrected by %i thousandths', (depth, tickRate, expected) => {
    const { receiver, correction } = steady(depth, { target: 5, tickRate });
    expect([correction(), receiver.target, receiver.depth]).toEqual([expected, 5, depth - 1]);
  });

  test.each([
    [5, {}, 4],
    [6, {}, 1],
    [9, { tickRate: 120 }, 8],
    [10, { tickRate: 120 }, 1],
    [15, { target: 8 }, 14],
    [16, { target: 8 }, 7],
  ])('a burst of %i ticks with %j leaves %i after one tick', (burst, options, left) => {
    expect(steady(burst, options, 1).receiver.depth).toBe(left);
  });

  test('a smaller excess is skipped once it has stood for a while, and the next small one is not', () => {
    expect(steady(5, {}, 10).receiver.depth).toBe(4);
    const { receiver, send, serve } = steady(5, {}, 100);
    expect(receiver.depth).toBeLessThan(3);
    const before = receiver.depth;
    send(2);
    serve(1);
    expect(receiver.depth).toBe(before + 1);
  });

  test('an outage counts as two dry ticks, however long it is', () => {
    const { serve, correction } = steady(2);
    expect(serve(30, correction).slice(1)).toEqual([4, ...Array(28).fill(6)]);
  });

  test('bursts raise the target, by at most 10 ticks', () => {
    const targets = [1, 4, 8, 24].map((burst) => {
      const { receiver, send, serve } = seated();
      for (let tick = 0; tick < 960; tick += burst) serve(send(burst) && burst);
      return receiver.target;
    });
    expect(targets[0]).toBe(2);
    expect(targets[1]).toBeCloseTo(4, 0);
    expect(targets[2]).toBeGreaterThan(targets[1]);
    expect(targets[3]).toBeLessThanOrEqual(11);
  });
});

describe('catching up', () => {
  const timed = (options) => ({ jump: gesture(['Space'], options) });

  test.each([
    [{}, 121, 121],
    [{}, 300, 122],
    [{ hold: 3000 }, 300, 182],
  ])('with %j plays a hold of %i ticks in %i', (options, made, played) => {
    const { sendFrom, serve, jump } = seated({ maxAge: 60_000 }, timed(options));
    sendFrom(0, edge(0), quiet(made - 1), edge(1), quiet(500));
    const held = serve(50, () => jump.heldTicks);
    for (let round = 0; round < 3; round++) held.push(...serve(50, () => jump.heldTicks));
    expect(Math.max(...held)).toBe(played);
  });

  test.each([
    [15, 1, true],
    [16, 16, false],
    [90, 16, false],
  ])('plays a press %i ticks after a tap %i after it', (made, played, isDouble) => {
    const { sendFrom, serve, jump } = seated({ maxAge: 60_000 }, timed());
    sendFrom(0, quiet(40), edges(2), quiet(made - 1), edges(2, 2), quiet(90));
    const seen = serve(20, () => ({ ...jump }));
    const second = seen.findLastIndex(({ pressed }) => pressed);
    expect([second - seen.findIndex(({ released }) => released), seen[second].doubleTapped]).toEqual([
      played,
      isDouble,
    ]);
  });
});

test('allowSettings is asked about changes, and not about a return to the defaults', () => {
  const asked = [];
  const { receiver, sendFrom, serve } = seated({ allowSettings: (...given) => asked.push(given) });
  sendFrom(0, settings(0, '{"buffer":50}'), edge(0), settings(0, '{}'), edge(1));
  expect(serve(3, () => receiver.reader.fingerprint === fingerprint)).toEqual([false, true, true]);
  expect(asked).toEqual([['jump', { buffer: 50 }]]);
});

test('an allowSettings that throws does not cost the reader its tick', () => {
  const { receiver, sendFrom, jump } = seated({ allowSettings: () => expect.fail('No') });
  sendFrom(0, settings(0, '{"buffer":50}'), edge(0));
  expect(receiver.next).toThrow('No');
  expect([jump.pressed, receiver.reader.fingerprint]).toEqual([true, createReader(ACTIONS).fingerprint]);
});

test('a snapshot may have 256 bytes', () => {
  expect(createReceiver({ blob: bytes(255) }).next()).toHaveLength(256);
  expect(() => createReceiver({ blob: bytes(256) })).toThrow('Bad snapshot length: 257 is not at most 256');
  expect(() => createReceiver(ACTIONS, { target: 0 })).toThrow('Bad receiver options.target');
});
