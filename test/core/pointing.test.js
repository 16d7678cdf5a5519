import fc from 'fast-check';
import { button, bytes, configure, motion, pendingMotion, pointer, unboundActions } from 'tickwise';
import { expect, test } from 'vitest';
import { letter, rig } from './timeline.js';

const xy = (it) => [it.x, it.y];

test('motion is what moved during the tick', () => {
  const { move, tick, look, zoom } = rig({ look: motion(['MouseMove', 'TouchDrag']), zoom: motion(['Wheel']) });
  move('MouseMove', 3, -1, 1);
  move('TouchDrag', 0.5, 0, 2);
  move('Wheel', 0, -0.25, 12);
  move('MouseMove', -2, 0, 21);
  const seen = [10, 20, 30, 40].map((until) => tick(until) && [...xy(look), ...xy(zoom)]);
  expect(seen).toEqual([
    [3.5, -1, 0, 0],
    [0, 0, 0, -0.25],
    [-2, 0, 0, 0],
    [0, 0, 0, 0],
  ]);
});

test('motion adds up to within 1/256, past the wrap of its total', () => {
  const delta = fc.oneof(fc.double({ min: -1, max: 1, noNaN: true }), fc.double({ min: -1e5, max: 1e6, noNaN: true }));
  const ticks = fc.array(fc.array(fc.tuple(delta, delta), { maxLength: 5 }), { minLength: 60, maxLength: 80 });
  const property = fc.property(ticks, (all) => {
    const { move, tick, look } = rig({ look: motion(['MouseMove']) });
    const error = [0, 0];
    for (const events of all) {
      for (const [dx, dy] of events) {
        move('MouseMove', dx, dy);
        error[0] += dx;
        error[1] += dy;
      }
      tick();
      error[0] -= look.x;
      error[1] -= look.y;
      if (Math.max(...error.map(Math.abs)) > 1 / 256) return false;
    }
  });
  expect(fc.check(property, { seed: 8 }).counterexample).toBeNull();
});

test.each([
  [{ sensitivity: 2 }, {}, [8, 16]],
  [{ sensitivity: 2 }, { sensitivity: 0.25 }, [2, 4]],
  [{ invertX: true }, { invertY: true }, [-4, -8]],
  [{ invertY: true }, { invertX: true, invertY: true }, [-4, 8]],
])('motion with %j on the binding and %j from the player', (own, changes, expected) => {
  const { input, move, tick, look } = rig({ look: motion([{ control: 'MouseMove', ...own }]) });
  configure(input, 'look', changes);
  move('MouseMove', 4, 8);
  expect(xy(pendingMotion(input, 'look'))).toEqual(expected);
  tick();
  expect(xy(look)).toEqual(expected);
});

test('pendingMotion is what no tick has shown, and is then delivered once', () => {
  const half = { control: 'TouchDrag', region: [0.5, 0, 0.5, 1] };
  const { input, move, point, press, tick, look } = rig({
    look: motion(['MouseMove', half], { context: 'play' }),
    other: motion(['TouchDrag']),
    map: motion(['MouseMove'], { context: 'map' }),
  });
  const into = { x: 9, y: 9 };
  move('MouseMove', 1, 2, 5);
  move('MouseMove', 10, 20, 15);
  move('TouchDrag', 100, 100, 15);
  point(0.75, 0.5);
  move('TouchDrag', 0.5, 0.5, 15);
  press('Space', 15);
  tick(10);
  expect([xy(look), xy(pendingMotion(input, 'look', into)), xy(into)].join(' ')).toBe('1,2 10.5,20.5 10.5,20.5');

  input.pause();
  move('MouseMove', 7, 7);
  expect(xy(pendingMotion(input, 'look'))).toEqual([10.5, 20.5]);
  input.resume();
  tick();
  expect([xy(look), xy(pendingMotion(input, 'look'))].join(' ')).toBe('10.5,20.5 0,0');

  input.setContexts(['play', 'map']);
  move('MouseMove', 7, 7);
  expect(xy(pendingMotion(input, 'look'))).toEqual([0, 0]);
});

test("a trackpad's small deltas press once for each whole notch", () => {
  const names = ['WheelUp', 'WheelDown', 'WheelLeft', 'WheelRight'];
  const { input, move, tick } = rig(Object.fromEntries(names.map((name) => [name, button([name])])));
  let now = 0;
  const turn = (dx, dy, times = 1, gap = 10) => {
    for (let i = 0; i < times; i++) {
      now += gap;
      move('Wheel', dx, dy, now);
    }
    tick();
    return Object.values(input.actions).map(letter).join('');
  };
  expect([turn(0, 0.1, 9), turn(0, 0.1), turn(0, 0)]).toEqual(['....', '.T..', '....']);
  expect([turn(0, 0.9), turn(0, -0.9), turn(0, -0.2), turn(0, -0.9)]).toEqual(['....', '....', 'T...', 'T...']);
  expect([turn(0.6, 0), turn(0.6, 0, 1, 501), turn(0.6, 0, 1, 500), turn(-1, 0)]).toEqual([
    '....',
    '....',
    '...T',
    '..T.',
  ]);
  turn(0, 1e12);
  expect(input.dropped).toBe(252);
});

test('the pointer is a fraction of the element, and stays through lost focus and a pause', () => {
  const { input, point, cancel, tick, cursor } = rig({ cursor: pointer() });
  const seen = [() => point(0.25, 1), () => point(-3, 7), () => point(1, 0.5), cancel, input.pause].map(
    (act) => [act(), tick()] && xy(cursor),
  );
  expect(seen.join(' ')).toBe('0.25,1 0,1 1,0.5 1,0.5 1,0.5');
  expect(unboundActions(input)).toEqual([]);
});

test('a region is tested when the press begins, and regions that meet share no point', () => {
  const { point, press, release, tick, left, right, corner } = rig({
    left: button([{ control: 'Touch', region: [0, 0, 0.5, 1] }]),
    right: button([{ control: 'Touch', region: [0.5, 0, 0.5, 1] }]),
    corner: button([
      { control: 'Touch', region: [0, 0.5, 0.25, 0.25] },
      { control: 'Touch', region: [0, 0.5, 0.125, 0.25] },
    ]),
  });
  const touch = ([x, y]) => {
    point(x, y);
    press('Touch');
    point(1 - x, 0);
    release('Touch');
    return tick() && [left, right, corner].map(letter).join('');
  };
  const points = [0, 0.5, 1].map((x) => [x, 0.5]).concat([0.4, 0.75, 1].map((y) => [0.1, y]));
  expect(points.map(touch)).toEqual(['T.T', '.T.', '.T.', 'T..', 'T..', 'T..']);
});

test('bytes show from the next tick and stay until written again', () => {
  const { input, tick, aim } = rig({ aim: bytes(2), jump: button([]) });
  const seen = [];
  const data = Uint8Array.of(1, 255);
  input.write('aim', data);
  data[0] = 9;
  seen.push([...aim.data]);
  for (let i = 0; i < 2; i++) seen.push(tick() && [...aim.data]);
  input.write(aim, [0, 7]);
  seen.push(tick() && [...aim.data]);
  expect(seen.join(' ')).toBe('0,0 1,255 1,255 0,7');
  expect(unboundActions(input)).toEqual(['jump']);
});

test('two fingers of a manual source pinch and twist while both are down', () => {
  const { finger, tick, zoom, turn } = rig({ zoom: motion(['Pinch']), turn: motion(['Twist']) });
  const [first, second] = [finger(0), finger(1)];
  const steps = [
    () => [first.point(0.25, 0.5), first.press('Touch'), second.point(1, 1), second.point(0.75, 0.5)],
    () => [second.press('Touch'), first.point(0.375, 0.5), second.point(0.625, 0.5)],
    () => second.point(0.375, 0.75),
    () => [second.release('Touch'), first.point(0, 0)],
  ];
  expect(steps.map((step) => [step(), tick()] && `${zoom.y} ${turn.x}`)).toEqual(['0 0', '4 0', '0 90', '0 0']);
});
