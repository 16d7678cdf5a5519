import { axis, button, combos, stick, WASD } from 'tickwise';
import { describe, expect, test } from 'vitest';
import { line, RATES, rig, ticksOf, timeline } from './timeline.js';

const MOVES = {
  j: ['punch'],
  l: ['forward+punch'],
  F: ['down', 'down-forward', 'forward', 'punch'],
  D: ['forward', 'neutral', 'forward'],
  U: ['back', 'up-back', 'kick'],
};
const fighter = (options, moves = MOVES) => ({
  special: combos(moves, { directions: 'walk', window: { ticks: 8 }, ...options }),
  walk: stick([WASD, 'PadLeftStick']),
  punch: button(['KeyJ']),
  kick: button(['KeyK']),
});
const facing =
  (side) =>
  ({ special }) =>
    special.match(side) ?? '.';

describe.each(RATES)('at %i Hz', (tickRate) => {
  test.each([
    ['a quarter circle and punch', { KeyS: 'v.^..', KeyD: '.v...', KeyJ: '...t.' }, '...F.', '...j.'],
    ['its mirror', { KeyS: 'v.^..', KeyA: '.v...', KeyJ: '...t.' }, '...j.', '...F.'],
    ['the punch on the tick of the last direction', { KeyJ: '..t', KeyS: 'v.^', KeyD: '.v.' }, '..F', '..j'],
    ['the stick back in the middle first', { KeyS: 'v.^..', KeyD: '.v.^.', KeyJ: '....t' }, '....F', '....j'],
    ['at the end of the window', { KeyS: 'v.^', KeyD: '.v', KeyJ: '........t' }, '........F', '........j'],
    ['too slow', { KeyS: 'v.^', KeyD: '.v', KeyJ: '.........t' }, '.........l', '.........j'],
    ['a step left out', { KeyS: 'v^.', KeyD: '.v.', KeyJ: '..t' }, '..l', '..j'],
    ['one motion, one move', { KeyS: 'v.^..', KeyD: '.v...', KeyJ: '...tt' }, '...Fl', '...jj'],
    ['a dash', { KeyD: 'v^v^v^v' }, '..D...D', '.......'],
    ['up and back', { KeyA: 'v..', KeyW: '.v.', KeyK: '..t' }, '..U', '...'],
    ['lost focus on the way', { KeyS: 'v.x.', KeyD: '.v..', KeyJ: '...t' }, '...l', '...j'],
  ])('%s', (_, script, right, left) => {
    expect(line(fighter(), script, facing(), { tickRate })).toBe(right);
    expect(line(fighter(), script, facing(-1), { tickRate })).toBe(left);
  });

  test.each([
    [undefined, '3', 'F'],
    [undefined, '4', 'l'],
    [0, '.', 'F'],
    [0, 't', 'l'],
  ])('with strays %s, kicks "%s" on the way give %s', (strays, kicks, expected) => {
    const script = { KeyS: 'v.^', KeyD: '.v', KeyK: `...${kicks}`, KeyJ: '.......t' };
    expect(line(fighter({ strays }), script, facing(0), { tickRate }).at(-1)).toBe(expected);
  });

  test('the window is 400 ms by default', () => {
    const last = { 30: 12, 60: 24, 120: 48, 144: 58 }[tickRate];
    const definitions = fighter({ window: undefined }, { both: ['kick', 'punch'] });
    const found = (ticks) => {
      const script = { KeyK: 't', KeyJ: `${'.'.repeat(ticks)}t` };
      return ticksOf(timeline(definitions, script, ({ special }) => !!special.match(), { tickRate }));
    };
    expect([found(last), found(last + 1)]).toEqual([[last], []]);
  });

  test('a cheat code', () => {
    const moves = { C: ['up', 'up', 'down', 'down', 'left', 'right', 'left', 'right', 'kick', 'punch'] };
    const script = {
      KeyW: 'tt',
      KeyS: '..tt',
      KeyA: '....t.t',
      KeyD: '.....t.t',
      KeyK: '........t',
      KeyJ: '.........t.',
    };
    for (const side of [1, -1]) {
      expect(line(fighter({ window: 3000 }, moves), script, facing(side), { tickRate })).toBe('.........C.');
    }
  });

  test('a pause forgets a move under way', () => {
    const before = { 1: (input) => input.pause(), 2: (input) => input.resume() };
    const definitions = fighter({}, { B: ['kick', 'punch'] });
    expect(line(definitions, { KeyK: 't...t.', KeyJ: '...t.t' }, facing(), { tickRate, before })).toBe('.....B');
  });
});

test('of two moves that end on one tick by different buttons, the longer wins', () => {
  for (const last of ['punch', 'kick']) {
    const definitions = fighter({}, { p: ['punch'], k: ['kick'], L: ['down', last] });
    for (const side of [1, -1])
      expect(line(definitions, { KeyS: 'v', KeyJ: '.t', KeyK: '.t' }, facing(side))).toBe('.L');
  }
});

test('an axis can give the directions, and buttons need none', () => {
  const definitions = {
    run: axis([{ negative: ['KeyA'], positive: ['KeyD'] }]),
    'a+b': button(['KeyB']),
    dash: combos({ L: ['left', 'left'] }, { directions: 'run' }),
    drum: combos({ B: ['a+b', 'a+b'] }),
  };
  const read = ({ dash, drum }) => dash.match() ?? drum.match() ?? '.';
  expect(line(definitions, { KeyA: 't.t...', KeyB: '...t.t' }, read)).toBe('..L..B');
});

test('an analog stick rolls through a quarter circle', () => {
  const { set, tap, tick, special } = rig(fighter());
  for (const degrees of [270, 180, 90, 75, 45, 15]) {
    set('PadLeftX', Math.cos((degrees * Math.PI) / 180));
    set('PadLeftY', Math.sin((degrees * Math.PI) / 180));
    tick();
  }
  tap('KeyJ');
  tick();
  expect(special.match()).toBe('F');
});

test('a move is still found after more inputs than the history holds', () => {
  const script = { KeyK: 't'.repeat(200), KeyJ: `${'.'.repeat(200)}t` };
  const definitions = fighter({ window: 60_000 }, { B: ['kick', 'kick', 'punch'] });
  expect(line(definitions, script, facing()).slice(-2)).toBe('.B');
});
