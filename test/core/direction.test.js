import { ARROWS, aim, createReader, createWriter, direction, elapsed, motion } from 'tickwise';
import { getBindings, loadBindings, saveBindings } from 'tickwise/bindings';
import { describe, expect, test } from 'vitest';
import { line, rig } from './timeline.js';

const ALL = [ARROWS, 'Swipe', 'PadLeftStick'];
const initial = ({ move }) => move.value?.[0] ?? '.';
const repeat = { delay: { ticks: 3 }, interval: { ticks: 2 } };

describe('direction', () => {
  test.each([
    ['keys inside one tick come in order', { ArrowUp: 't...', ArrowLeft: '2', SwipeDown: 'v' }, 'ulld'],
    ['only the latest held repeats', { ArrowLeft: 'v............', ArrowUp: '..v......^' }, 'l.u..u.u....l'],
    ['a cancel ends the repeat', { ArrowLeft: 'v...x...' }, 'l..l....'],
  ])('%s', (_, script, expected) => {
    expect(line({ move: direction(ALL, { repeat }) }, script, initial)).toBe(expected);
  });

  test.each([
    [
      'a diagonal flick',
      [
        [0.8, 0.58],
        [0.3, 0.55],
        [0, 0],
      ],
      'r..',
    ],
    [
      'a flick whose x arrives first',
      [
        [0.58, 0.8],
        [0, 0],
      ],
      'd.',
    ],
    [
      'a wobble around the diagonal',
      [
        [0.6, 0.5],
        [0.6, 0.75],
        [0.75, 0.6],
      ],
      'r..',
    ],
    [
      'a roll along the rim',
      [
        [1, 0],
        [0.7, 0.7],
        [0, 1],
      ],
      'r.d',
    ],
    [
      'a swing from side to side',
      [
        [1, 0],
        [-0.6, 0],
      ],
      'rl',
    ],
  ])('%s of a stick', (_, path, expected) => {
    const game = rig({ move: direction(ALL) });
    const seen = path.map(([x, y]) => [game.set('PadLeftX', x), game.set('PadLeftY', y), game.tick()] && initial(game));
    expect(seen.join('')).toBe(expected);
  });

  test('a snake takes the first turn that it can, and a direction waits for a second', () => {
    const { tap, tick, move, input } = rig({ move: direction(ALL) });
    const wait = (ticks) => Array.from({ length: ticks }, () => tick());
    for (const way of ['Right', 'Right', 'Right', 'Right', 'Down', 'Left']) tap(`Arrow${way}`);
    wait(8);
    expect([move.take((way) => way === 'up'), move.take((way) => way !== 'right'), move.take(), move.take()]).toEqual([
      undefined,
      'down',
      'left',
      undefined,
    ]);
    const late = [[61], [62], [5, input.pause]].map(
      ([ticks, then]) => [tap('ArrowUp'), tick(), then?.(), wait(ticks - 1)] && move.take(),
    );
    expect(late).toEqual(['up', undefined, undefined]);
  });

  test('is written by a bot, and its swipes survive a save', () => {
    const actions = { move: direction(ALL) };
    const [reader, writer] = [createReader(actions), createWriter(actions)];
    expect(
      ['up', 'up', undefined].map((move) => reader.apply(writer.write({ move })) ?? initial(reader.actions)),
    ).toEqual([...'uu.']);
    const [first, second] = [rig(actions).input, rig(actions).input];
    first.rebind('move', [{ control: 'Swipe' }]);
    expect(loadBindings(second, saveBindings(first)).skipped).toEqual([]);
    expect(getBindings(second, 'move')).toEqual(['Swipe']);
  });
});

describe('aim', () => {
  test('gives a true angle from any point, on a server too, and the stick takes over', () => {
    const actions = { gun: aim(['PadRightStick'], { aspect: 2 }) };
    const { point, set, tick } = rig(actions);
    const server = createReader(actions);
    const { gun } = server.actions;
    for (const [x, y] of [
      [0.75, 1],
      [0.1, 0.3],
      [0.5, 0],
      [-0.5, 0.75],
      [1.5, 0.5],
    ]) {
      point(x, y);
      server.apply(tick());
      expect(gun.angle).toBeCloseTo(Math.atan2(y - 0.5, (x - 0.5) * 2), 3);
      expect(gun.angleFrom(0.2, 0.9)).toBeCloseTo(Math.atan2(y - 0.9, (x - 0.2) * 2), 3);
    }
    set('PadRightY', -1);
    server.apply(tick());
    server.restore(server.save());
    expect(gun.angleFrom(0, 0)).toBe(-Math.PI / 2);
  });
});

test.each([30, 144])('a stick moves a motion by time at %i frames a second, and adds to the mouse', (rate) => {
  const { set, move, input, look } = rig({
    look: motion(['MouseMove', 'PadRightStick'], { sensitivity: 0.5 }),
    dt: elapsed(),
  });
  set('PadRightX', 1);
  move('MouseMove', 10, 0);
  let turned = 0;
  for (let frame = 0; frame < rate; frame++) turned += input.update(1000 / rate) && look.x;
  expect(turned).toBeCloseTo(405, 1);
  input.pause();
  expect(input.update(16) && look.x).toBe(0);
});

describe('directions that wait for take', () => {
  const takeAll = (move) => Array.from({ length: 40 }, () => move.take()?.[0] ?? '').join('');

  test('a held key leaves one repeat waiting, however long it is held', () => {
    const { move, tick, press, tap } = rig({ move: direction(ALL, { repeat }) });
    tap('ArrowUp');
    press('ArrowLeft');
    for (let i = 0; i < 20; i++) tick();
    expect(takeAll(move)).toBe('ul');
    for (let i = 0; i < 20; i++) tick();
    expect(takeAll(move)).toBe('l');
  });

  test('past 32 the oldest stops waiting', () => {
    const { move, tick, tap } = rig({ move: direction(ALL) });
    for (const key of ['ArrowUp', ...Array(32).fill('ArrowDown')]) tap(key);
    for (let i = 0; i < 33; i++) tick();
    expect(takeAll(move)).toBe('d'.repeat(32));
  });

  test('a save has them in order, each with its age', () => {
    const actions = { move: direction(ALL, { buffer: { ticks: 10 } }) };
    const { input, tick, tap } = rig(actions);
    for (const key of ['ArrowUp', 'ArrowRight', 'ArrowDown']) {
      tap(key);
      for (let i = 0; i < 3; i++) tick();
    }
    const left = [0, 3, 6, 9].map((ticks) => {
      const reader = createReader(actions);
      reader.restore(input.save());
      for (let i = 0; i < ticks; i++) reader.apply(input.snapshot);
      return takeAll(reader.actions.move);
    });
    expect(left).toEqual(['urd', 'rd', 'd', '']);
  });
});

test('take refuses a filter that is no function', () => {
  expect(() => rig({ way: direction([ARROWS]) }).way.take('up')).toThrow('Bad accept');
});

test('a stick moves a motion down as it does across', () => {
  const { set, tick, look } = rig({ look: motion([{ control: 'PadRightStick' }], { speed: 600 }) });
  set('PadRightY', 1);
  expect([tick() && look.y, tick() && look.y, look.x]).toEqual([10, 10, 0]);
  set('PadRightY', 0);
  expect(tick() && look.y).toBe(0);
});

test('a stick that eases back a little keeps its direction, and one that was found tilted gives none', () => {
  const { input, set, tick, way } = rig({ way: direction(['PadLeftStick']) });
  const after = (x, y = 0) => [set('PadLeftX', x), set('PadLeftY', y), tick()] && way.value;
  expect([-0.6, -0.4, -0.6, -0.3, -0.6].map((x) => after(x))).toEqual([
    'left',
    undefined,
    undefined,
    undefined,
    'left',
  ]);
  expect(after(-0.1, 0.99)).toBe('down');
  input.pause();
  input.resume();
  expect([after(0.99, 0.1), after(0), after(1)]).toEqual([undefined, undefined, 'right']);
});
