import { button, elapsed, gesture } from 'tickwise';
import { expect, test } from 'vitest';
import { direct } from './direct.js';

const actionsWith = (max) => ({
  bow: gesture(['KeyB']),
  right: button(['KeyD'], { repeat: { delay: 100, interval: 50 } }),
  dt: elapsed({ max }),
});

/** Adds up all that depends on time. */
function tally() {
  const sums = { time: 0, walked: 0, steps: 0, holds: 0, taps: 0, doubleTaps: 0 };
  function read({ bow, right, dt }) {
    const microseconds = Math.round(dt.ms * 1000);
    sums.time += microseconds;
    sums.walked += right.down * microseconds;
    sums.steps += right.steps;
    sums.holds += bow.holdCompleted;
    sums.taps += bow.tapped;
    sums.doubleTaps += bow.doubleTapped;
  }
  return { sums, read };
}

/** From when to when each key is held, in milliseconds of a round of three seconds. */
const HOLDS = { KeyB: [300, 900, 1200, 1280, 1400, 1480, 2000, 2080], KeyD: [500, 1100, 2300, 2700] };

/** Plays two rounds at `fps` against a server at 60 Hz. No packet gets through for `outage` ms. */
function playRounds({ max, fps, outage, options }) {
  const [page, server] = [tally(), tally()];
  const pair = direct(actionsWith(max), options, server.read);
  let deepest = 0;
  for (let frame = 0, served = 0; frame < 6 * fps; frame++) {
    const now = (frame * 1000) / fps;
    for (const [key, times] of Object.entries(HOLDS)) {
      pair.source.set(key, times.filter((time) => time <= now % 3000).length % 2);
    }
    pair.sender.update(1000 / fps);
    page.read(pair.input.actions);
    if (now < 200 || now >= 200 + outage) pair.exchange();
    for (; served < (now * 60) / 1000; served++) pair.serve();
    deepest = Math.max(deepest, pair.receiver.depth);
  }
  for (let tick = 0; tick < 400; tick++) {
    pair.exchange();
    if (pair.receiver.depth) pair.serve();
  }
  return { page: page.sums, server: server.sums, deepest };
}

const cases = [20, 50, 1000].flatMap((max) => [60, 144].map((fps) => ({ max, fps })));

test.each(cases)('catching up keeps time, and what was held for it: max $max at $fps fps', (given) => {
  const { page, server } = playRounds({ ...given, outage: 950 });
  expect(page).toMatchObject({ holds: 2, taps: 6, doubleTaps: 2 });
  expect(server).toEqual(page);
});

test.each(cases)('an outage longer than max loses no time: max $max at $fps fps', (given) => {
  const { page, server } = playRounds({ ...given, outage: 4000, options: { maxAge: 5000 } });
  expect(server).toEqual(page);
});

test('a hold does not make the server fall behind a fast display', () => {
  const { page, server, deepest } = playRounds({ max: 1000, fps: 144, outage: 0, options: { maxAge: 300 } });
  expect(server).toEqual(page);
  expect(deepest).toBeLessThan(12);
});

test('a slow server keeps up with a fast display on which most of its ticks have an edge', () => {
  const pair = direct(actionsWith(1000), { tickRate: 20 });
  for (let frame = 0; frame < 1200; frame++) {
    pair.source.set('KeyD', (frame >> 3) % 2);
    pair.sender.update(1000 / 120);
    pair.exchange();
    if (frame % 6 === 0) pair.serve();
  }
  expect(pair.receiver.depth).toBeLessThan(24);
});

test('maxAge bounds the time that it takes to catch up', () => {
  const pair = direct(actionsWith(17), { maxAge: 300 });
  pair.online(5);
  pair.offline(600);
  pair.online(30);
  expect(pair.receiver.depth).toBeLessThan(20);
});

test('the time of an outage is given up past maxAge', () => {
  const pair = direct(actionsWith(50));
  pair.online(5);
  pair.offline(3600);
  pair.online(70);
  expect(pair.receiver.depth).toBeLessThan(8);
});

test.each([30, 60, 144])(
  'at %i fps, a page that claims ten times the time gets what has passed, and its presses',
  (fps) => {
    let [time, presses] = [0, 0];
    const pair = direct(actionsWith(1000), {}, ({ dt, right }) => {
      time += dt.ms;
      presses += right.pressed;
    });
    for (let frame = 0, served = 0; frame < 10 * fps; frame++) {
      if (frame % fps === 1) pair.tap('KeyD');
      pair.sender.update(10_000 / fps);
      pair.exchange();
      for (; served < (frame * 60) / fps; served++) {
        pair.serve();
        expect(time).toBeLessThan(((served + 1) * 1000) / 60 + 0.01);
      }
    }
    expect([time > 9500, presses]).toEqual([true, 10]);
  },
);

test('a page that sits silent saves up no more than maxAge to spend', () => {
  let time = 0;
  const pair = direct(actionsWith(1000), {}, ({ dt }) => (time += dt.ms));
  pair.online();
  pair.serve(1800);
  for (let frame = 0; frame < 60; frame++) pair.serve(pair.exchange(pair.sender.update(500)));
  expect(time).toBeLessThan(3050);
});
