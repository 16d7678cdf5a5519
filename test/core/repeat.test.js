import { axis, button } from 'tickwise';
import { describe, expect, test } from 'vitest';
import { arrow, line, mark, RATES, rig, ticksOf, timeline } from './timeline.js';

const SIDES = [{ negative: ['KeyA'], positive: ['KeyD'] }];
const inTicks = (delay, interval) => ({ delay: { ticks: delay }, interval: { ticks: interval } });
const steps = ({ move }) => move.steps;
const arrows = ({ move }) => arrow(move.steps);
const kinds = (options) => [{ move: button(['KeyD'], options) }, { move: axis(SIDES, options) }];

test.each([
  [30, 167, 33, [0, 5, 6, 7, 8, 9, 10, 11]],
  [60, 167, 33, [0, 10, 12, 14, 16, 18, 20, 22]],
  [120, 167, 33, [0, 20, 24, 28, 32, 36, 40, 44]],
  [144, 167, 33, [0, 24, 29, 34, 38, 43, 48, 53]],
  [30, 100, 10, [0, 3, 3, 4, 4, 4, 5, 5]],
  [60, 100, 10, [0, 6, 7, 7, 8, 8, 9, 10]],
  [120, 100, 10, [0, 12, 13, 14, 16, 17, 18, 19]],
  [144, 100, 5, [0, 14, 15, 16, 17, 17, 18, 19]],
])('at %i Hz, delay %i and interval %i step on %j', (tickRate, delay, interval, expected) => {
  for (const definitions of kinds({ repeat: { delay, interval } })) {
    const seen = timeline(definitions, { KeyD: 'v' }, steps, { tickRate, length: 60 });
    expect(ticksOf(seen).slice(0, 8)).toEqual(expected);
  }
});

describe.each(RATES)('at %i Hz', (tickRate) => {
  test('repeats do not drift in a minute', () => {
    const [definitions] = kinds({ repeat: { delay: 170, interval: 37 } });
    const { press, tick, move } = rig(definitions, { tickRate });
    press('KeyD');
    const seen = ticksOf(Array.from({ length: 60 * tickRate }, () => tick() && move.steps));
    const due = Array.from({ length: 1617 }, (_, n) => Math.floor(((170 + n * 37) * tickRate + 500) / 1000));
    expect(seen.slice(1, 1617)).toEqual(due.slice(0, 1616));
  });

  test.each([
    ['no repeat', undefined, 'v...^t.', [1, 0, 0, 0, 0, 1, 0]],
    ['repeat: false', false, 'v...', [1, 0, 0, 0]],
    ['a release stops it and a press starts over', inTicks(2, 1), 'v...^v..', [1, 0, 1, 1, 0, 1, 0, 1]],
    ['so does a bounce', inTicks(2, 1), 'v..b..', [1, 0, 1, 1, 0, 1]],
    ['a cancel stops it', inTicks(1, 1), 'v.x.', [1, 1, 0, 0]],
    ['interval 0', inTicks(2, 0), 'v...^', [1, 0, 64, 64, 0]],
    ['delay 0 and interval 0', inTicks(0, 0), 'v.^t.', [64, 64, 0, 1, 0]],
    ['half a tick rounds up', inTicks(1.5, 2), 'v....', [1, 0, 1, 0, 1]],
    ['a quarter of a tick', inTicks(1, 0.25), 'v..', [1, 2, 4]],
    ['at most 64 to a tick', inTicks(1, 0.001), 'v..', [1, 64, 64]],
  ])('%s', (_, repeat, KeyD, expected) => {
    for (const definitions of kinds({ repeat })) {
      expect(timeline(definitions, { KeyD }, steps, { tickRate })).toEqual(expected);
    }
  });

  test('a second control starts the delay again', () => {
    const repeat = inTicks(3, 1);
    const both = ['KeyD', 'KeyE'];
    for (const move of [button(both, { repeat }), axis([{ positive: both }], { repeat })]) {
      expect(line({ move }, { KeyD: 'v......', KeyE: '..v' }, arrows, { tickRate })).toBe('>.>..>>');
    }
  });

  test.each([
    ['last', 'v......^.', '..v..^...', '<<>>><<..', '<.>..<...'],
    ['last', '..v..^...', 'v......^.', '>><<<>>..', '>.<..>...'],
    ['last', 'v.^.', 'v...', '<>>>', '<>..'],
    ['last', 'v....', '..t..', '<<><<', '<.><.'],
    ['last', '.t.', '...', '.<.', '.<.'],
    ['last', 'v...b.', '..v...', '<<>><<', '<.>.<.'],
    ['first', 'v...^..', '..v...^', '<<<<>>.', '<...>..'],
    ['first', '..v...^', 'v...^..', '>>>><<.', '>...<..'],
    ['first', 'v..', 'v..', '<<<', '<..'],
    ['neutral', 'v.....', '..v.^.', '<<..<<', '<...<.'],
    ['positive', '..v..', 'v..^.', '>>><<', '>..<.'],
    ['positive', 'v...', '..v.', '<<>>', '<.>.'],
    ['negative', 'v..^.', '..v..', '<<<>>', '<..>.'],
    ['negative', '..v.', 'v...', '>><<', '>.<.'],
  ])('opposing %s: %s against %s', (opposing, KeyA, KeyD, values, stepped) => {
    const definitions = { move: axis(SIDES, opposing === 'last' ? {} : { opposing }) };
    expect(line(definitions, { KeyA, KeyD }, ({ move }) => arrow(move.value), { tickRate })).toBe(values);
    expect(line(definitions, { KeyA, KeyD }, arrows, { tickRate })).toBe(stepped);
  });

  test.each([
    [false, '<..<<>..>><..<<', '>..>><..<<>..>>'],
    [true, '<..<<>..>><<<<<', '>..>><..<<>>>>>'],
  ])('with keepCharge %s, the direction that takes over', (keepCharge, leftFirst, rightFirst) => {
    const definitions = { move: axis(SIDES, { repeat: inTicks(3, 1), keepCharge }) };
    const [held, brief] = ['v..............', '.....v....^'];
    expect(line(definitions, { KeyA: held, KeyD: brief }, arrows, { tickRate })).toBe(leftFirst);
    expect(line(definitions, { KeyD: held, KeyA: brief }, arrows, { tickRate })).toBe(rightFirst);
  });

  test.each([
    ['the whole delay', 5, undefined, '>...>>...>>'],
    ['a wait', 5, { ticks: 2 }, '>...>>.>>>>'],
    ['a wait longer than the delay', 5, { ticks: 5 }, '>...>>....>'],
    ['a wait in milliseconds', 5, 2000 / tickRate, '>...>>.>>>>'],
    ['a wait that is shorter than what is left', 1, { ticks: 1 }, '>...>>>>>>>'],
  ])('cutCharge by %s', (_, when, wait, expected) => {
    const read = ({ move }, tick) => {
      if (tick === when) move.cutCharge(wait);
      return arrow(move.steps);
    };
    const all = kinds({ repeat: inTicks(4, 1) });
    for (const definitions of all)
      expect(line(definitions, { KeyD: 'v..........' }, read, { tickRate })).toBe(expected);
    expect(line(all[1], { KeyA: 'v..........' }, read, { tickRate })).toBe(expected.replaceAll('>', '<'));
  });

  test('cutCharge with no repeat changes nothing', () => {
    const read = ({ move }) => move.cutCharge(50) ?? arrow(move.steps);
    for (const definitions of kinds({})) expect(line(definitions, { KeyD: 'v..^v' }, read, { tickRate })).toBe('>...>');
  });

  test('a player changes the repeat while the key is held, and puts it back', () => {
    const before = {
      4: (_, { change }) => change('move', { repeat: inTicks(2, 1) }),
      7: (_, { change }) => change('move', { repeat: undefined }),
    };
    for (const definitions of kinds({ repeat: inTicks(2, 4) })) {
      expect(line(definitions, { KeyD: 'v..........' }, arrows, { tickRate, before })).toBe('>.>.>>>...>');
    }
  });

  const buffered = (buffer, Space, tries, options) => {
    const read = ({ jump }, tick) => (tries[tick] === '?' ? mark(jump.consume()) : ' ');
    return line({ jump: button(['Space'], { buffer }) }, { Space }, read, { tickRate, ...options });
  };

  test('a buffer of 100 ms lasts up to its last tick', () => {
    const last = { 30: 3, 60: 6, 120: 12, 144: 14 }[tickRate];
    const tryOn = (tick) => buffered(100, 't', `${' '.repeat(tick)}?`, { length: tick + 1 }).trim();
    expect([tryOn(last), tryOn(last + 1)]).toEqual(['*', '.']);
  });

  test.each([
    ['with no buffer, only on its tick', undefined, 't.t.', ' ???', ' .*.'],
    ['once', { ticks: 3 }, 'v....', ' ????', ' *...'],
    ['again after a new press', { ticks: 3 }, 't.t..', '?  ??', '*  *.'],
    ['from the newer press', { ticks: 2 }, 't.t..', '    ?', '    *'],
    ['after lost focus', { ticks: 3 }, 'vx.', '  ?', '  *'],
  ])('consume() is true %s', (_, buffer, script, tries, expected) => {
    expect(buffered(buffer, script, tries)).toBe(expected);
  });

  test('consume() leaves `pressed` alone', () => {
    const read = ({ jump }) => [jump.consume(), jump.consume(), jump.pressed].map(mark).join('');
    expect(line({ jump: button(['Space']) }, { Space: 't' }, read, { tickRate })).toBe('*.*');
  });
});
