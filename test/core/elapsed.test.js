import {
  axis,
  button,
  combos,
  configure,
  createInput,
  createReader,
  createWriter,
  elapsed,
  gesture,
  manual,
  stick,
  WASD,
} from 'tickwise';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/replay/check/moves.js';
import { thrownBy } from '../support/thrown.js';
import { rig } from './timeline.js';

const repeat = { delay: 250, interval: 50 };
const game = {
  dt: elapsed(),
  right: button(['KeyR'], { repeat }),
  shift: axis([{ positive: ['KeyR'] }], { repeat }),
  jump: button(['Space'], { buffer: 100 }),
  bow: gesture(['KeyB'], { hold: 600, tap: 200, doubleTap: { ticks: 15 } }),
  walk: stick([WASD]),
  special: combos({ dive: ['down', 'jump'] }, { directions: 'walk', window: 400 }),
};

const uneven = (random) => () => 4 + 30 * random();

describe.each([
  ['30 Hz', () => () => 1000 / 30, 1000 / 30],
  ['60 Hz', () => () => 1000 / 60, 1000 / 60],
  ['144 Hz', () => () => 1000 / 144, 1000 / 144],
  ['1000 Hz', () => () => 1, 1],
  ['uneven frames', () => uneven(createRandom(1)), 34],
])('at %s', (_, makeFrames, frame) => {
  /** Plays `[time, call, control]`s, and gives the times at which `read` counted. A restored reader must agree. */
  function times(script, read, until = 1300) {
    const { input, source } = rig(game);
    const twins = [createReader(game), createReader(game)];
    const next = makeFrames();
    const seen = [];
    for (let now = 0, ms = 0; now <= until; ms = next(), now += ms) {
      for (; script[0]?.[0] <= now; script.shift()) source[script[0][1]](script[0][2]);
      twins[0].apply(input.update(ms));
      twins[1].restore(twins[0].save());
      twins.reverse();
      const count = +read(input.actions, now);
      if (count !== +read(twins[0].actions, now)) throw new Error(`The reader differs at ${now}`);
      seen.push(...Array(count).fill(now));
    }
    expect(twins[0].save()).toEqual(input.save());
    return seen;
  }
  const near = (seen, wanted) =>
    expect(
      seen.slice(0, wanted.length).map((time, i) => time - wanted[i] >= -0.6 && time - wanted[i] <= frame),
    ).toEqual(wanted.map(() => true));
  const tap = (time, control) => [
    [time, 'press', control],
    [time, 'release', control],
  ];

  test.each(['right', 'shift'])('%s repeats in real time', (name) => {
    near(
      times([[0, 'press', 'KeyR']], (actions) => actions[name].steps),
      [0, ...Array.from({ length: 20 }, (_, i) => 250 + 50 * i)],
    );
  });

  test('cutCharge holds the next repeat back in real time', () => {
    const seen = times([[0, 'press', 'KeyR']], ({ right }, now) => (now ? right.steps : (right.cutCharge(400) ?? 0)));
    near(seen, [400, 450]);
  });

  test('a hold completes once, in real time', () => {
    const seen = times([[0, 'press', 'KeyB']], ({ bow }) => bow.holdCompleted);
    expect(seen).toHaveLength(1);
    near(seen, [600]);
    near(
      times([[0, 'press', 'KeyB']], ({ bow }) => bow.holdProgress >= 0.5),
      [300],
    );
  });

  test.each([
    [-1, 1],
    [1, 0],
  ])('a buffer, a tap, a double tap and a combo end within a frame (%i)', (side, count) => {
    const at = (limit) => (side < 0 ? limit - frame : limit + 1);
    expect(
      [
        times(tap(0, 'Space'), ({ jump }, now) => now >= at(100) && jump.consume()),
        times(
          [
            [0, 'press', 'KeyB'],
            [at(200), 'release', 'KeyB'],
          ],
          ({ bow }) => bow.tapped,
        ),
        times([...tap(0, 'KeyB'), ...tap(at(250), 'KeyB')], ({ bow }) => bow.doubleTapped),
        times([[0, 'press', 'KeyS'], ...tap(at(400), 'Space')], ({ special }) => !!special.match()),
      ].map((seen) => seen.length),
    ).toEqual([count, count, count, count]);
  });
});

test('time adds up across the wrap of its total, and a plain tick is one step of the tick rate', () => {
  const { input, dt } = rig({ dt: elapsed({ max: 1000 }) }, { tickRate: 50 });
  let sum = 0;
  for (let i = 0; i < 9000; i++) sum += input.update(1000 / 1.7) && dt.ms;
  expect(sum).toBeCloseTo((9000 * 1000) / 1.7, 2);
  expect(input.tick() && dt.ms).toBeCloseTo(20, 2);
});

test('a negative or NaN length is 0, a huge one is the limit, and presses still arrive', () => {
  const { input, tap, dt, jump } = rig({ dt: elapsed({ max: 100 }), jump: button(['Space']) });
  const seen = [-5, Number.NaN, 0, 1e12, Infinity, 7].map(
    (ms) => [tap('Space'), input.update(ms)] && jump.pressed && dt.ms,
  );
  expect(seen).toEqual([0, 0, 0, 100, 100, 7]);
  expect(input.update(0) && jump.consume()).toBe(false);
});

test('a snapshot applied twice, one with no player and any other bytes give a safe time', () => {
  const actions = { dt: elapsed({ max: 50 }) };
  const [reader, writer] = [createReader(actions), createWriter(actions)];
  const first = writer.write({ dt: 12.5 }).slice();
  const all = [first, first, writer.write(), [1, 0, 0, 0, 0], [1, 0, 0, 0, 99], [0, 0, 0, 0, 0], first];
  expect(all.map((bytes) => reader.apply(Uint8Array.from(bytes)) ?? reader.actions.dt.ms)).toEqual([
    12.5, 0, 16.667, 0, 50, 0, 0,
  ]);
});

test('update says what it needs', () => {
  expect(thrownBy(() => rig({ jump: game.jump }).input.update(16)).message).toContain('Add `dt: elapsed()`');
  expect(thrownBy(() => rig(game).input.update()).message).toContain('Bad ms: undefined');
  expect(thrownBy(() => elapsed({ max: 0 })).message).toContain('max: 0');
  expect(createReader({ dt: elapsed({ max: 5 }) }).fingerprint).not.toBe(createReader({ dt: elapsed() }).fingerprint);
});

test('readers of one literal keep their own settings, and see later edits of it', () => {
  const actions = { jump: game.jump };
  const [first, second, input] = [
    createReader(actions),
    createReader(actions),
    createInput(actions, { source: manual() }),
  ];
  const { fingerprint } = first;
  for (const target of [first, input]) configure(target, 'jump', { buffer: 500 });
  configure(second, 'jump', {});
  expect([second.fingerprint, createReader(actions).fingerprint]).toEqual([fingerprint, fingerprint]);
  actions.jump = game.right;
  expect(createReader(actions).fingerprint).toBe(createReader({ jump: game.right }).fingerprint);
});

test('a key that is held for an hour repeats to the end', () => {
  const { input, press, right, shift } = rig(game);
  press('KeyR');
  const steps = [0, 0];
  for (let frame = 0; frame <= 14_400; frame++) {
    input.update(250);
    steps[0] += right.steps;
    steps[1] += shift.steps;
  }
  expect(steps).toEqual(Array(2).fill(2 + (3_600_000 - 250) / 50));
});
