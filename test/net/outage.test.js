import fc from 'fast-check';
import { axis, button, createLoop, drag, elapsed, gesture, stick, WASD } from 'tickwise';
import { describe, expect, test } from 'vitest';
import { direct } from './direct.js';
import { connect, TICK } from './players.js';

const count = (list) => list.filter(Boolean).length;

describe('presses older than two seconds', () => {
  const actions = { jump: button(['Space']) };
  const jumps = ({ jump }) => jump.pressed;

  test('are dropped and counted, and newer ones arrive', () => {
    const pair = direct(actions, {}, jumps);
    pair.online(10);
    for (const ticks of [600, 600, 490, 110]) pair.offline(pair.tap('Space') ?? ticks);
    pair.online(10);
    expect([count(pair.seen), pair.receiver.dropped]).toEqual([1, 3]);
  });

  test.each([
    ['a loop', (pair) => createLoop(pair.sender, { tick() {} }).frame],
    [
      'update',
      (pair) => {
        let last = 0;
        return (now) => {
          pair.sender.update(now - last);
          last = now;
        };
      },
    ],
  ])('include those from before the page slept, by the clock of %s', (_, drive) => {
    const pair = direct({ ...actions, dt: elapsed() }, {}, jumps);
    const frame = drive(pair);
    let now = 0;
    function play(frames, online) {
      for (let left = frames; left; left--) {
        now += TICK;
        frame(now);
        if (online) pair.exchange();
        pair.serve();
      }
    }
    play(10, true);
    play(pair.tap('Space') ?? 3, false);
    now += 30_000;
    pair.serve(1800);
    play(1, false);
    play(pair.tap('Space') ?? 30, true);
    expect([count(pair.seen), pair.receiver.dropped]).toEqual([1, 1]);
  });

  test('are told by time and not by frames, on a fast display', () => {
    const pair = direct({ ...actions, dt: elapsed() }, {}, jumps);
    pair.online(10);
    pair.tap('Space');
    for (let frame = 0; frame < 360; frame++) pair.sender.update(1000 / 240);
    pair.serve(90);
    pair.online(10);
    expect([count(pair.seen), pair.receiver.dropped]).toEqual([1, 0]);
  });
});

test("a pad's flick inside lost packets reaches the server, for as long as it lasted", () => {
  const pair = direct({ move: stick([WASD, 'PadLeftStick']) }, {}, ({ move }) => move.x);
  pair.online(10);
  for (const [tilt, ticks] of [
    [0, 4],
    [1, 6],
    [0, 5],
  ]) {
    pair.source.set('PadLeftX', tilt);
    pair.offline(ticks);
  }
  pair.online(30);
  expect([pair.seen.filter(Boolean), pair.receiver.depth]).toEqual([Array(6).fill(1), 1]);
});

describe('one press has one end', () => {
  const story = (definition, outage) => {
    const tell = ({ use }) => (use.pressed && 'press') || (use.released && (use.cancelled ? 'cancel' : 'release'));
    const pair = direct({ use: definition }, {}, tell);
    pair.source.press('MouseLeft');
    pair.online(10);
    pair.offline(outage);
    pair.online(150);
    const { down } = pair.actions.use;
    pair.source.release('MouseLeft');
    pair.online(150);
    pair.tap('MouseLeft');
    pair.online(5);
    return [pair.seen.filter(Boolean).join(' '), down];
  };

  test.each([
    ['a drag', 90, drag, 'press release press', true],
    ['a drag', 300, drag, 'press cancel press', false],
    ['a gesture', 90, gesture, 'press release press', true],
    ['a button', 90, button, 'press cancel press', true],
  ])('for %s held through %i lost ticks', (_, outage, kind, expected, down) => {
    expect(story(kind(['MouseLeft']), outage)).toEqual([expected, down]);
  });

  test('and a drag whose press was too old has none', () => {
    const pair = direct({ use: drag(['MouseLeft']) }, {}, ({ use }) => use.down || use.released);
    pair.online(5);
    pair.source.press('MouseLeft');
    pair.offline(200);
    pair.online(20);
    pair.source.release('MouseLeft');
    pair.online(20);
    expect([count(pair.seen), pair.receiver.dropped]).toEqual([0, 1]);
  });
});

test.each([
  [15, 2, 10],
  [15, 2, 180],
  [30, 2, 60],
  [90, 2, 60],
  [90, -30, 180],
])('after a stall of %i ticks, a walk from its tick %i for %i is as long as on the page', (stall, from, length) => {
  const pair = direct({ move: stick([WASD]) }, {}, ({ move }) => move.x);
  for (let tick = -60; tick < 400; tick++) {
    pair.source.set('KeyD', +(tick >= from && tick < from + length));
    if (tick >= 0 && tick < stall) pair.offline();
    else pair.online();
  }
  expect([count(pair.seen), pair.receiver.depth <= 2]).toEqual([length, true]);
});

test.each([
  [12, 400, 0],
  [12, 430, 11],
  [40, 110, 0],
  [40, 130, 39],
])('a walk through a stall of %i ticks, %i ticks later, has been cut by %i', (stall, later, cut) => {
  const pair = direct({ move: stick([WASD]) }, {}, ({ move }) => move.x);
  for (let round = 0; round < 2; round++) {
    pair.source.release('KeyD');
    pair.online(60);
    pair.source.press('KeyD');
    pair.offline(stall);
    pair.online(later);
    expect(Math.abs(stall - pair.receiver.depth - cut)).toBeLessThan(2);
  }
});

test('a key repeat stands still in a stall, is waited for, and is then played in full', () => {
  const definitions = { jump: button(['Space']), fire: button(['KeyF'], { repeat: { delay: 100, interval: 50 } }) };
  const pair = direct(definitions, {}, ({ fire }) => fire.steps);
  pair.source.press('KeyF');
  pair.online(5);
  pair.offline(90);
  expect([count(pair.seen), pair.receiver.present]).toEqual([1, true]);
  pair.online(150);
  expect(pair.receiver.depth).toBe(90);
});

test('a button that was cancelled by silence has no second release, and its next press has one', () => {
  const tell = ({ jump }) => (jump.pressed && 'press') || (jump.released && 'release');
  const pair = direct({ jump: button(['Space']), fire: button(['KeyF']) }, {}, tell);
  pair.source.press('Space');
  pair.online(3);
  pair.offline(70);
  pair.online(5);
  for (const change of ['press KeyF', 'release Space', 'press Space', 'release Space']) {
    const [call, key] = change.split(' ');
    pair.source[call](key);
    pair.online(20);
  }
  expect(pair.seen.filter(Boolean)).toEqual(['press', 'release', 'press', 'release']);
});

test.each([
  ['goes on if only another press', 'Space', [false, true]],
  ['is cancelled if its end and a later drag', 'MouseLeft', [true, false]],
])('a drag %s was too old', (_, key, expected) => {
  const definitions = { jump: button(['Space']), pull: drag(['MouseLeft']) };
  const pair = direct(definitions, { maxAge: 200 }, ({ pull }) => pull.cancelled);
  pair.source.press('MouseLeft');
  pair.online(3);
  pair.source.release(key);
  pair.offline(1);
  pair.source.press(key);
  pair.offline(2);
  for (let tick = 0; tick < 20; tick++) pair.sender.tick();
  pair.online(5);
  expect([pair.seen.includes(true), pair.actions.pull.down]).toEqual(expected);
});

test('the time of dropped ticks is not given out later', () => {
  const pair = direct({ jump: button(['Space']), dt: elapsed() }, { maxAge: 1000 }, ({ dt }) => dt.ms);
  pair.online(3);
  pair.offline(30);
  pair.tap('Space');
  pair.offline(65);
  pair.seen.length = 0;
  pair.online(30);
  expect(pair.receiver.dropped).toBe(1);
  expect(pair.seen.reduce((sum, ms) => sum + ms)).toBeLessThan((65 + 30 + 16) * TICK);
});

test('a player who never stops walking is not left behind for it', () => {
  const pair = direct({ move: stick([WASD]) });
  pair.online(10);
  pair.source.press('KeyD');
  pair.offline(90);
  pair.online(130);
  expect(pair.receiver.depth).toBeLessThan(3);
});

test('whatever the line does within maxAge, an axis and a button take the same steps as on the page', () => {
  const repeat = { delay: 130, interval: 35 };
  const definitions = {
    shift: axis([{ negative: ['KeyA'], positive: ['KeyD'] }, 'PadLeftX'], { repeat }),
    fire: button(['KeyF'], { repeat }),
  };
  const holds = (seed, conditions, stalls) => {
    const [page, server] = [[], []];
    const note = (steps, { shift, fire }) =>
      (shift.steps || fire.steps) && steps.push([shift.steps, fire.steps].join());
    const match = connect({ seed, conditions, definitions, onTick: (actions) => note(server, actions) });
    const { clock, random, source, input } = match;
    match.onTick = () => note(page, input.actions);
    clock.pass(1000);
    for (const stall of stalls) {
      const control = ['KeyA', 'KeyD', 'KeyF', 'PadLeftX'][Math.floor(random() * 4)];
      const pressAt = clock.now + random() * 1000;
      clock.at(pressAt, () => source.set(control, 1, clock.now));
      clock.at(pressAt + random() * 1500, () => source.set(control, 0, clock.now));
      clock.pass(500);
      match.cut(true);
      clock.pass(stall);
      match.cut(false);
      clock.pass(4000);
    }
    expect(server).toEqual(page);
  };
  const conditions = fc.record({ delay: fc.nat(100), jitter: fc.nat(40), loss: fc.constantFrom(0, 0.1) });
  fc.assert(fc.property(fc.nat(), conditions, fc.array(fc.nat(1600), { minLength: 4 }), holds), {
    seed: 7,
    numRuns: 25,
  });
});

test.each([30, 60, 144])('with update at %i fps, a round trip of 100 ms reads as that', (fps) => {
  const match = connect({ definitions: { dt: elapsed() }, conditions: { delay: 50, jitter: 5 } });
  const { clock, sender, receiver, up } = match;
  match.close();
  clock.every(1000 / fps, () => sender.update(1000 / fps) && up.send(sender.packet()));
  clock.pass(3000);
  for (const { stats } of [sender, receiver]) expect(Math.abs(stats.roundTrip - 108)).toBeLessThan(17);
});

test.each(['up', 'down'])('a sender says within two seconds that the server is quiet, if the way %s is lost', (way) => {
  const match = connect({ conditions: { delay: 30 } });
  const { clock, sender } = match;
  clock.pass(3000);
  expect(sender.quiet).toBe(false);
  match[way].down = true;
  clock.pass(way === 'up' ? 1900 : 1600);
  expect([sender.quiet, sender.stats.roundTrip > 1500]).toEqual([true, true]);
  match.cut(false);
  clock.pass(300);
  expect([sender.quiet, sender.stats.roundTrip < 100]).toEqual([false, true]);
});
