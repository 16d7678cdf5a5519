import { button, bytes, configure, createInput, elapsed, manual, motion } from 'tickwise';
import { createReceiver, createSender } from 'tickwise/net';
import { describe, expect, test } from 'vitest';
import { ACK, answer, bodyOf, END, edge, HELLO, number, packetsFor, quiet, STEP, settings } from './by-hand.js';
import { streamOf } from './seal.js';

function start(actions = { jump: button(['Space']) }) {
  const source = manual();
  const input = createInput(actions, { source });
  const sender = createSender(input);
  const { fingerprint, sealed } = packetsFor(actions);
  const stream = streamOf(sender.packet(), fingerprint);
  const receive = (to, ...body) => answer(sender.receive(sealed(ACK, to, ...body)));
  return {
    source,
    input,
    sender,
    stream,
    receive,
    acknowledge: (tick, { correction = 0, depth = 0, dry = 0 } = {}) =>
      receive(stream, number(tick), correction & 255, depth, dry),
    tick(count = 1) {
      for (let i = 0; i < count; i++) sender.tick();
    },
    /** After the round trip, the skew and a "from" of one byte. */
    ticksSent: () => bodyOf(sender.packet()).slice((sender.packet()[0] & HELLO ? input.snapshot.length : 0) + 3),
  };
}

describe('a sender writes', () => {
  test.each([
    [0, []],
    [1, [0xf8]],
    [8, [0xff]],
    [9, quiet(9)],
    [127, quiet(127)],
    [128, quiet(128)],
  ])('%i ticks with no change', (count, expected) => {
    const { tick, ticksSent } = start();
    tick(count);
    expect(ticksSent()).toEqual(expected);
  });

  test.each([
    [[14], [0xe1, 9]],
    [[15], [STEP, 15, 0x01, 9]],
    [
      [1, 3],
      [0x15, 9, 0, 9],
    ],
    [
      [1, 4],
      [0x10, 9, 0x21, 9],
    ],
    [
      [2, 18],
      [0x20, 9, STEP, 15, 0x01, 9],
    ],
    [
      [1, 2, 3, 4, 5, 6, 7, 8, 9],
      [0x1e, ...Array(8).fill(9), 0x01, 9],
    ],
  ])('a change to the bytes %j', (places, expected) => {
    const { input, tick, ticksSent } = start({ blob: bytes(20) });
    input.write(
      'blob',
      Array.from({ length: 20 }, (_, at) => (places.includes(at + 1) ? 9 : 0)),
    );
    tick();
    expect(ticksSent()).toEqual(expected);
  });

  test("the reader's settings once, when they change, and not the mapper's", () => {
    const { input, tick, ticksSent } = start();
    for (const change of [{ maxWaiting: 3 }, { buffer: 50 }, { maxWaiting: 4 }, { buffer: undefined }]) {
      configure(input, 'jump', change);
      tick();
    }
    expect(ticksSent()).toEqual([0xf8, ...settings(0, '{"buffer":50}'), 0x01, 1, 0xf8, ...settings(0, '{}'), 0x01, 1]);
  });

  test('as many ticks as fit, and then how many did not', () => {
    const { source, sender, tick, ticksSent } = start();
    for (let i = 0; i < 1000; i++) tick(source.set('Space', 1 - (i % 2)));
    const sent = ticksSent();
    const count = sent.indexOf(END) / 2;
    expect(sender.packet().length).toBeGreaterThan(1180);
    expect(sent.slice(count * 2 - 2)).toEqual([...edge(count - 1), END, ...number(1000 - count)]);
  });

  test('only the newest 64 changes that have no edge, with every byte that the older ones touched', () => {
    const { source, tick, ticksSent } = start({ look: motion(['MouseMove']) });
    for (const dy of [1, -1, 0]) tick(source.move('MouseMove', 1, dy));
    for (let i = 0; i < 64; i++) tick(source.move('MouseMove', 1, 0));
    expect(ticksSent().slice(0, 7)).toEqual([0xfa, 0x20, 4, 0x31, 0, 0x21, 5]);
  });
});

describe('an acknowledgement', () => {
  test('ends the hello, and its ticks are not sent again', () => {
    const { source, sender, tick, acknowledge } = start();
    for (const value of [1, 0, 1]) tick(source.set('Space', value));
    expect([acknowledge(4), sender.packet()[0]]).toEqual(['future', 0x29]);
    expect([acknowledge(2), sender.packet()[0], bodyOf(sender.packet())]).toEqual(['ok', 0x21, [3, 0, 2, ...edge(2)]]);
  });

  test('that is cut short, or is for another stream, is junk', () => {
    const { stream, receive } = start();
    expect([receive(stream, 0, 0, 0), receive(stream + 1, 0, 0, 0, 0)]).toEqual(['junk', 'junk']);
  });

  test('sets the rate within 4%, unless a later one has arrived', () => {
    const { sender, tick, acknowledge } = start();
    tick(2);
    const rateAfter = (upTo, correction) => acknowledge(upTo, { correction }) === 'ok' && +sender.tickRate.toFixed(6);
    expect([rateAfter(1, 10), rateAfter(1, -100), rateAfter(2, 100), rateAfter(1, 0)]).toEqual([
      60.6, 57.6, 62.4, 62.4,
    ]);
  });

  test('counts dry ticks past their byte, and not backwards', () => {
    const { sender, acknowledge } = start();
    const counted = [200, 199, 168, 10, 233].map((dry) => acknowledge(0, { dry, depth: 6 }) && sender.stats.dryTicks);
    expect([...counted, sender.stats.depth]).toEqual([200, 200, 200, 266, 489, 6]);
  });

  test('of new ticks measures the round trip, which travels as at most 255', () => {
    const { sender, tick, acknowledge } = start();
    const measured = (more, upTo) => [tick(more), acknowledge(upTo), +sender.stats.roundTrip.toFixed(6)][2];
    expect([measured(7, 1), measured(25, 1), measured(0, 2)]).toEqual([108.333333, 108.333333, 158.333333]);
    tick(4000);
    expect(bodyOf(sender.packet())[0]).toBe(255);
  });

  test('for nobody brings back the hello, the usual rate, and once the settings that were changed', () => {
    const { input, sender, tick, receive, acknowledge, ticksSent } = start({ a: button([]), b: button([]) });
    configure(input, 'b', { buffer: 50 });
    tick();
    acknowledge(1, { correction: 30 });
    for (let i = 0; i < 2; i++) tick(+(receive(0) === 'ok'));
    expect([sender.packet()[0], sender.tickRate]).toEqual([0x29, 60]);
    expect(ticksSent()).toEqual([...settings(1, '{"buffer":50}'), 0x01, 1, 0xf8]);
  });
});

describe('a sender whose input changes on every tick', () => {
  /** After which tick each of its packets begins, counted back from its newest. `lag` ticks are not acknowledged. */
  function repeats(lag, { acknowledges = true, ticks = 1 } = {}) {
    const { source, sender, tick, acknowledge } = start({ look: motion(['MouseMove']) });
    let newest = 0;
    const move = () => tick(source.move('MouseMove', 1, 0)) ?? newest++;
    for (let i = 0; i < lag; i++) move();
    return Array.from({ length: 9 }, (_, round) => {
      for (let i = 0; i < ticks; i++) move();
      if (acknowledges || !round) acknowledge(newest - lag);
      return newest - bodyOf(sender.packet())[2];
    }).slice(3);
  }

  test.each([
    [4, [4, 4, 4, 4, 4, 4]],
    [5, [2, 2, 5, 2, 2, 5]],
    [24, [2, 2, 24, 2, 2, 24]],
    [25, [25, 25, 25, 25, 25, 25]],
  ])('with %i ticks under way repeats %j', (lag, expected) => {
    expect(repeats(lag)).toEqual(expected);
  });

  test('repeats all of them when acknowledgements stop, or it has nothing new', () => {
    expect(repeats(6, { acknowledges: false })).toEqual([9, 10, 11, 12, 13, 14]);
    expect(repeats(6, { ticks: 0 })).toEqual(Array(6).fill(6));
  });
});

test('a sender is quiet after 1.5 s, and measures no round trip across that', () => {
  const { sender, tick, acknowledge } = start();
  tick(2);
  acknowledge(2);
  const { roundTrip } = sender.stats;
  expect([tick(89) ?? sender.quiet, sender.stats.roundTrip, tick(2) ?? sender.quiet]).toEqual([false, roundTrip, true]);
  acknowledge(3);
  expect([sender.quiet, sender.stats.roundTrip]).toEqual([false, roundTrip]);
});

test('a sender keeps 4,096 changes, counts the presses of later ones, and loses no setting meanwhile', () => {
  const { source, input, sender, tick } = start();
  for (let i = 0; i < 4100; i++) tick(source.set('Space', 1 - (i % 2)));
  configure(input, 'jump', { buffer: 50 });
  tick();
  const receiver = createReceiver(input.definitions, { maxAge: 600_000, allowSettings: () => true });
  let presses = 0;
  for (let round = 0; round < 100; round++) {
    receiver.receive(sender.packet());
    sender.receive(receiver.packet());
    for (let i = 0; i < 50; i++) presses += receiver.next() && receiver.reader.actions.jump.pressed;
    tick();
  }
  expect([presses, receiver.dropped, receiver.reader.fingerprint]).toEqual([2048, 2, input.fingerprint]);
});

test("a sender passes on its input's updates and pauses", () => {
  const { input, sender, ticksSent } = start({ dt: elapsed() });
  expect([...sender.update(0.005)]).toEqual([1, 5, 0, 0, 0]);
  expect(ticksSent()).toEqual([0x11, 5]);
  const pausedAfter = (call) => [call(), input.paused && sender.paused, input.paused || sender.paused].slice(1);
  expect([...pausedAfter(sender.pause), ...pausedAfter(sender.resume)]).toEqual([true, true, false, false]);
});
