import fc from 'fast-check';
import { button, gesture, stick } from 'tickwise';
import { expect, test } from 'vitest';
import { actions, connect, createTally, playAtRandom, TICK } from './players.js';

const share = (most) => fc.integer({ min: 0, max: most * 100 }).map((percent) => percent / 100);
const conditions = fc.record({ delay: fc.nat(150), jitter: fc.nat(80), loss: share(0.3), doubling: share(0.2) });
const trouble = fc.record({ kind: fc.constantFrom('both', 'up', 'down', 'reload'), length: fc.nat(8000) });
const scenario = fc.record({
  seed: fc.nat(),
  conditions,
  drift: fc.constantFrom(-0.01, 0, 0.01),
  troubles: fc.array(trouble, { maxLength: 4 }),
});

function playThrough({ troubles, ...options }) {
  const match = connect(options);
  const { clock, random } = match;
  const made = createTally();
  let stop = playAtRandom(clock, random, match.source, made);
  for (const { kind, length } of troubles) {
    clock.pass(500 + random() * 2000);
    if (kind === 'reload') {
      // What a page has not sent goes with it, so it first gets time to send all. It leaves with a key held.
      stop();
      match.source.press('Space');
      made.presses.push('jump');
      clock.pass(4000);
      match.close();
      clock.pass(length / 4);
      match.load();
      // The loop's drift has put the stamps behind it, and a first tick would take such presses for old ones.
      clock.pass(2 * TICK);
      stop = playAtRandom(clock, random, match.source, made);
      continue;
    }
    match.up.down = kind !== 'down';
    match.down.down = kind !== 'up';
    clock.pass(length);
    match.cut(false);
  }
  clock.pass(2000);
  stop();
  clock.pass(8000);
  expect(match.sent.presses.length).toBe(made.presses.length);
  expect(match.got.x).toBe(made.x);
  expect(Math.max(match.up.longest, match.down.longest)).toBeLessThan(1200);
  expect(match.receiver.reader.actions.jump.down).toBe(false);
  expect(match.receiver.depth).toBeLessThan(25);
  return match;
}

test('every press arrives once and in order, and motion adds up', () => {
  const holds = (given) => {
    const { sent, got, receiver } = playThrough({ ...given, options: { maxAge: 60_000 } });
    expect(got.presses).toEqual(sent.presses);
    expect(receiver.dropped).toBe(0);
  };
  fc.assert(fc.property(scenario, holds), { seed: 1, numRuns: 120 });
});

test('with an age limit, presses in are presses out plus those dropped', () => {
  let dropped = 0;
  // The stick's directions would be counted too.
  const { move, ...definitions } = actions;
  const holds = (given, maxAge) => {
    const { sent, got, receiver } = playThrough({ ...given, definitions, options: { maxAge } });
    expect(got.presses.length + receiver.dropped).toBe(sent.presses.length);
    let next = 0;
    for (const name of got.presses) next = sent.presses.indexOf(name, next) + 1 || Infinity;
    expect(next, 'those that arrive are in order').toBeLessThan(Infinity);
    dropped += receiver.dropped;
  };
  fc.assert(fc.property(scenario, fc.nat(1000), holds), { seed: 2, numRuns: 60 });
  expect(dropped).toBeGreaterThan(100);
});

test.each([
  [0, 0, 0, 3, 0.001],
  [20, 0.02, 0, 4.5, 0.01],
  [20, 0.02, 0.01, 4.5, 0.01],
  [20, 0.02, -0.01, 4.5, 0.02],
  [60, 0.1, 0, 7, 0.03],
])(
  'at ±%i ms, %f loss and %f drift the queue settles under %f ticks, dry on under %f',
  (jitter, loss, drift, most, dry) => {
    const match = connect({ conditions: { delay: 80, jitter, loss }, drift });
    const { clock, receiver } = match;
    playAtRandom(clock, match.random, match.source, createTally());
    clock.pass(5000);
    match.cut(true);
    clock.pass(1500);
    match.cut(false);
    clock.pass(5000);
    const before = receiver.stats.dryTicks;
    let sum = 0;
    clock.every(TICK, () => (sum += receiver.depth), TICK / 2);
    clock.pass(3600 * TICK);
    expect(sum / 3600).toBeLessThan(most);
    expect((receiver.stats.dryTicks - before) / 3600).toBeLessThan(dry);
    expect(Math.abs(match.sender.tickRate / 60 - 1)).toBeLessThan(0.041);
  },
);

test.each([20, 240, 1000])('at %i Hz, on a display of 60, the queue settles too', (tickRate) => {
  const { clock, receiver } = connect({ tickRate, conditions: { delay: 80, jitter: 20, loss: 0.02 }, drift: 0.01 });
  clock.pass(6000);
  const before = receiver.stats.dryTicks;
  let waited = 0;
  clock.every(10, () => (waited += receiver.depth / tickRate));
  clock.pass(10_000);
  expect(waited, 'mean delay in ms').toBeLessThan(120);
  expect((receiver.stats.dryTicks - before) / tickRate / 10).toBeLessThan(0.02);
});

test('no network changes the length of a hold', () => {
  const holds = (seed, conditions, outage) => {
    const definitions = { use: gesture(['KeyE']) };
    const lengths = [];
    const onTick = ({ use }) => use.released && lengths.push(use.cancelled ? 'cancelled' : use.heldTicks);
    const match = connect({ seed, conditions, definitions, onTick, options: { maxAge: 60_000 } });
    const { clock, random, source, input } = match;
    const made = [];
    match.onTick = () => input.actions.use.released && made.push(input.actions.use.heldTicks);
    clock.pass(1000);
    for (let hold = 0; hold < 8; hold++) {
      match.cut(hold >= 4 && hold < 4 + outage);
      clock.pass(300 + random() * 500);
      source.press('KeyE', clock.now);
      clock.pass(20 + random() * 900);
      source.release('KeyE', clock.now);
      clock.pass(1000);
    }
    match.cut(false);
    clock.pass(8000);
    expect(lengths).toEqual(made);
    expect(made).toHaveLength(8);
  };
  fc.assert(fc.property(fc.nat(), conditions, fc.nat(3), holds), { seed: 5, numRuns: 40 });
});

test('a busy player with one stick costs under 4 KB a second at 100 ms of round trip, both ways together', () => {
  const definitions = { jump: button(['Space']), fire: button(['KeyF']), move: stick(['PadLeftStick']) };
  const match = connect({ definitions, conditions: { delay: 50, jitter: 10, loss: 0.02 } });
  const { clock, source, random, up, down } = match;
  clock.every(4, () => {
    source.set('PadLeftX', random() * 2 - 1, clock.now);
    source.set('PadLeftY', random() * 2 - 1, clock.now);
  });
  playAtRandom(clock, random, source, createTally());
  clock.pass(300_000);
  expect((up.bytes + down.bytes) / 300).toBeLessThan(4000);
  expect(match.sender.stats.roundTrip).toBeGreaterThan(90);
  expect(match.sender.stats.roundTrip).toBeLessThan(135);
  expect(match.receiver.stats.roundTrip).toBeCloseTo(match.sender.stats.roundTrip, -1.6);
});
