import fc from 'fast-check';
import { button, configure, stick } from 'tickwise';
import { loadRecording, simulate, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { createMatch, game } from './peers.js';
import { createTally, playAtRandom, TICK } from './players.js';

const share = (most) => fc.integer({ min: 0, max: most * 100 }).map((percent) => percent / 100);
const scenario = fc.record({
  seed: fc.nat(),
  players: fc.integer({ min: 2, max: 4 }),
  conditions: fc.record({ delay: fc.nat(90), jitter: fc.nat(50), loss: share(0.3), doubling: share(0.2) }),
  drifts: fc.array(fc.constantFrom(-0.01, 0, 0.01), { minLength: 4, maxLength: 4 }),
});

function startPlaying(match) {
  return match.seats.map(({ source }) => playAtRandom(match.clock, match.random, source, createTally()));
}

/** All have confirmed the same worlds, and each one's recording replays to its own. */
function expectAgreement(seats) {
  const common = Math.min(...seats.map(({ hashes }) => hashes.length));
  for (const { peer, hashes, desyncs, links } of seats) {
    expect(hashes.slice(0, common).join()).toBe(seats[0].hashes.slice(0, common).join());
    expect(desyncs).toEqual([]);
    const recording = loadRecording(peer.save());
    const playback = simulate(recording, game);
    playback.seek(recording.length);
    expect(recording.length).toBe(peer.confirmed.tick);
    expect(playback.world).toEqual(peer.confirmed.world);
    expect(verify(recording, game).ok).toBe(true);
    expect(peer.position - peer.confirmed.tick).toBeLessThanOrEqual(8);
    expect(Math.max(...links.map((link) => link.longest))).toBeLessThan(1200);
  }
}

function expectAllArrived({ sent }, seen) {
  expect(seen.presses.join()).toBe(sent.presses.join());
  expect(seen.x).toBe(sent.x);
}

test('through outages and changes of settings, every press is confirmed once, and all worlds equal a replay', () => {
  const holds = (given, outages) => {
    const match = createMatch({ ...given, options: () => ({ allowSettings: () => true }) });
    const { clock, random, seats } = match;
    const stops = startPlaying(match);
    for (const length of outages) {
      clock.pass(1000);
      const seat = Math.floor(random() * seats.length);
      configure(seats[seat].input, 'jump', { repeat: { delay: length / 20, interval: 30 } });
      match.cut(seat, true);
      clock.pass(length);
      match.cut(seat, false);
    }
    clock.pass(1000);
    for (const stop of stops) stop();
    clock.pass(4000);
    expectAgreement(seats);
    for (const { peer, leaves } of seats) {
      expect(leaves).toEqual([]);
      for (const [seat, own] of seats.entries()) expectAllArrived(own, peer.confirmed.world.seats[seat]);
      // Nobody has moved for a while, so the prediction is right.
      expect(peer.world.seats).toEqual(peer.confirmed.world.seats);
    }
  };
  fc.assert(fc.property(scenario, fc.array(fc.nat(4000), { maxLength: 2 }), holds), { seed: 3, numRuns: 40 });
});

test('those who remain agree on when a peer left, though its last packets reached only some of them', () => {
  const holds = (given, secondAfter) => {
    const match = createMatch({ ...given, players: Math.max(3, given.players) });
    const { clock, random, seats } = match;
    const stops = startPlaying(match);
    const remaining = [...seats];
    const leave = () => {
      const [leaver] = remaining.splice(Math.floor(random() * remaining.length), 1);
      for (const link of leaver.links) clock.at(clock.now + random() * 150, () => (link.down = true));
      clock.at(clock.now + 150, leaver.close);
    };
    clock.pass(1000);
    leave();
    if (secondAfter !== null) {
      // Perhaps while the others are agreeing on the first.
      clock.pass(secondAfter);
      leave();
    }
    clock.pass(9000);
    for (const stop of stops) stop();
    const before = remaining[0].peer.confirmed.tick;
    clock.pass(3000);

    expectAgreement(remaining);
    for (const { peer, leaves } of remaining) {
      expect(peer.confirmed.tick).toBeGreaterThan(before + 30);
      expect(leaves.length).toBe(seats.length - remaining.length);
      for (const [seat, tick] of leaves) expect(peer.confirmed.world.seats[seat].leftAt).toBe(tick);
      for (const own of remaining) expectAllArrived(own, peer.confirmed.world.seats[seats.indexOf(own)]);
    }
  };
  const secondAfter = fc.option(fc.oneof(fc.nat(5000), fc.integer({ min: 4900, max: 5400 })), { freq: 2 });
  fc.assert(fc.property(scenario, secondAfter, holds), { seed: 4, numRuns: 40 });
});

test.each([2, 4])('%i peers whose clocks drift by 1% stay in step, and none waits', (players) => {
  const conditions = { delay: 50, jitter: 10, loss: 0.02 };
  const match = createMatch({ players, conditions, drifts: [0.01, -0.01, 0, 0.01] });
  const { clock, seats } = match;
  startPlaying(match);
  clock.pass(5000);
  const waited = seats.map(({ peer }) => peer.stats.dryTicks);
  const ahead = seats.map(() => 0);
  clock.every(TICK, () => {
    for (const [seat, { peer }] of seats.entries()) ahead[seat] += (peer.position - peer.confirmed.tick) / 1800;
  });
  clock.pass(1800 * TICK);
  for (const [seat, { peer }] of seats.entries()) {
    expect(peer.stats.dryTicks - waited[seat]).toBeLessThan(5);
    expect(ahead[seat]).toBeLessThan(4);
    expect(peer.stats.roundTrip).toBeGreaterThan(90);
    expect(peer.stats.roundTrip).toBeLessThan(150);
    expect(Math.abs(peer.tickRate / 60 - 1)).toBeLessThan(0.041);
  }
});

test('two busy peers with one stick each cost under 4 KB a second at 100 ms of round trip, both ways together', () => {
  const actions = { jump: button(['Space']), fire: button(['KeyF']), move: stick(['PadLeftStick']) };
  const simulation = { actions, create: () => ({}), step() {} };
  const match = createMatch({ simulation, conditions: { delay: 50, jitter: 10, loss: 0.02 } });
  const { clock, random, seats } = match;
  startPlaying(match);
  clock.every(8, () => {
    for (const { source } of seats)
      for (const axis of ['PadLeftX', 'PadLeftY']) source.set(axis, random() * 2 - 1, clock.now);
  });
  clock.pass(300_000);
  expect((seats[0].links[1].bytes + seats[1].links[0].bytes) / 300).toBeLessThan(4000);
});
