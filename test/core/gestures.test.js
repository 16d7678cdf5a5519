import { button, gesture } from 'tickwise';
import { describe, expect, test } from 'vitest';
import { letter, line, mark, RATES, rig, ticksOf, timeline } from './timeline.js';

const short = { act: gesture(['Space', 'KeyE'], { hold: { ticks: 4 }, tap: { ticks: 2 }, doubleTap: { ticks: 3 } }) };
const usual = { act: gesture(['Space']) };

describe.each(RATES)('at %i Hz', (tickRate) => {
  const flags = (name, script, options) => line(short, script, ({ act }) => mark(act[name]), { tickRate, ...options });
  const numbers = (name, Space) => timeline(short, { Space }, ({ act }) => act[name], { tickRate });

  test.each([
    ['holdCompleted', 'v......^', '....*...'],
    ['holdCompleted', 'v...^...', '........'],
    ['holdCompleted', 'v...x...', '........'],
    ['holdCompleted', 'v..b....', '.......*'],
    ['holdCompleted', 'v....^v....', '....*.....*'],
    ['tapped', 't.v^v.^v..^', '*..*..*....'],
    ['tapped', 'vxy.', '....'],
    ['tapped', 'vb..^', '.*...'],
    ['doubleTapped', 't..v^', '...*.'],
    ['doubleTapped', 't...v', '.....'],
    ['doubleTapped', 'v.^..t.', '.....*.'],
    ['doubleTapped', 'v..^v', '.....'],
    ['doubleTapped', 'vb.', '.*.'],
    ['doubleTapped', '4....', '.*.*.'],
    ['doubleTapped', 'vxv', '...'],
    ['doubleTapped', 'tyt', '...'],
  ])('%s for %s', (name, Space, expected) => {
    expect(flags(name, { Space })).toBe(expected);
  });

  test('a hold shows its progress', () => {
    expect(numbers('holdProgress', '.v.....^')).toEqual([0, 0, 0.25, 0.5, 0.75, 1, 1, 0]);
  });

  test('a release says how long it was held, and a cancel does not', () => {
    expect(numbers('heldTicks', 'v..^.v.bx')).toEqual([0, 0, 0, 3, 0, 0, 0, 2, 0]);
  });

  test('a second control neither restarts nor repeats a hold', () => {
    expect(flags('holdCompleted', { Space: 'v..........', KeyE: '..t..t' })).toBe('....*......');
  });

  test('a pause between two taps is no double tap', () => {
    const before = { 1: (input) => input.pause(), 2: (input) => input.resume() };
    expect(flags('doubleTapped', { Space: 't..t' }, { before })).toBe('....');
  });

  test('by default a hold is 500 ms, a tap 200 and a double tap 250', () => {
    const [hold, tap, gap] = { 30: [15, 6, 8], 60: [30, 12, 15], 120: [60, 24, 30], 144: [72, 29, 36] }[tickRate];
    const when = (name, Space) => ticksOf(timeline(usual, { Space }, ({ act }) => act[name], { tickRate }));
    const apart = (first, ticks, second) => first.padEnd(ticks, '.') + second;
    expect(when('holdCompleted', apart('v', 80, '.'))).toEqual([hold]);
    expect([tap, tap + 1].map((ticks) => when('tapped', apart('v', ticks, '^')))).toEqual([[tap], []]);
    expect([gap, gap + 1].map((ticks) => when('doubleTapped', apart('t', ticks, 't')))).toEqual([[gap], []]);
  });

  test('a hold of no length completes on the press', () => {
    const read = ({ act }) => `${mark(act.holdCompleted)}${act.holdProgress}`;
    expect(line({ act: gesture(['Space'], { hold: 0 }) }, { Space: '.v.' }, read, { tickRate })).toBe('.0*1.1');
  });

  test.each([
    ['one press holds and the next lets go', { Space: 't..v.^t' }, 'PHHR..P'],
    ['either control ends it', { Space: 't...', KeyE: '..t.' }, 'PHR.'],
    ['lost focus ends it', { Space: 't.x.t' }, 'PHX.P'],
  ])('toggle: %s', (_, script, expected) => {
    const toggled = { act: button(['Space', 'KeyE'], { toggle: true }) };
    expect(line(toggled, script, ({ act }) => letter(act), { tickRate })).toBe(expected);
  });

  test('a hold becomes a toggle on a live input, and the game reads the same', () => {
    const before = {
      1: (_, { change }) => change('act', { toggle: true }),
      9: (_, { change }) => change('act', { toggle: false }),
    };
    const script = { Space: 'v.^t.......t' };
    expect(line(short, script, ({ act }) => letter(act), { tickRate, before })).toBe('PX.PHHHHHX.T');
    expect(flags('holdCompleted', script, { before })).toBe('.......*....');
  });

  test('subTick says when within its tick a press came', () => {
    const { tap, tick, beat, plain } = rig(
      { beat: button(['Space'], { subTick: true }), plain: button(['Space']) },
      { tickRate },
    );
    const step = 1000 / tickRate;
    const momentOf = (at, index) => {
      if (at !== undefined) tap('Space', at * step);
      tick((index + 1) * step);
      return [beat.subTick * 256, plain.subTick];
    };
    // On time, none, at the very end, late, two in one tick, and the second of those.
    const seen = [0.251, undefined, 2.9999, 1.5, 4.501].map(momentOf);
    tap('Space', 5.751 * step);
    seen.push(momentOf(5.9, 5), momentOf(undefined, 6));
    expect(seen).toEqual([64, 0, 255, 0, 128, 192, 0].map((moment) => [moment, 0]));
  });
});
