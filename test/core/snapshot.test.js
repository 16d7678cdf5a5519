import fc from 'fast-check';
import {
  axis,
  button,
  bytes,
  configure,
  createReader,
  createWriter,
  gesture,
  motion,
  pointer,
  sameSnapshot,
  stick,
  WASD,
} from 'tickwise';
import { expect, test } from 'vitest';
import { EVERYTHING, valuesOf } from './everything.js';
import { letter, rig } from './timeline.js';

const hex = (data) => Buffer.from(data).toString('hex');
const { length } = createWriter(EVERYTHING).write();
const anyBytes = fc.uint8Array({ minLength: length, maxLength: length });
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 5 });

test('the bytes are those of docs/snapshot.md', () => {
  const { input, press, release, cancel, set, move, point, tick } = rig({
    walk: stick([WASD, 'PadLeftStick']),
    jump: button(['Space']),
    Zoom: motion(['MouseMove']),
    cursor: pointer(),
    aim: bytes(1),
    fire: button(['KeyF'], { subTick: true }),
    tilt: axis(['PadRightX']),
  });
  const parts = () =>
    hex(tick(100))
      .match(/^(..)(.{16})(..)(.{8})(....)(....)(....)(....)(.{8})$/)
      .slice(1)
      .join(' ');
  //                    header Zoom aim cursor fire jump+tilt tilt walk
  expect(parts()).toBe('01 0000000000000000 00 00000000 0000 0000 0000 0000 00000000');
  move('MouseMove', 1.5, -1);
  input.write('aim', [0xab]);
  point(0.5, 1);
  press('KeyF', 95.85);
  press('Space');
  release('Space');
  set('PadRightX', -1);
  set('PadLeftY', 1);
  press('KeyW');
  expect(parts()).toBe('09 8001000000ffffff ab 00400080 03c0 3600 0180 0060 00000000');
  cancel();
  expect(parts()).toBe('09 8001000000ffffff ab 00400080 0ec0 e600 0000 006e 00000000');
  input.rebind('jump', []);
  expect(parts()).toBe('0b 8001000000ffffff ab 00400080 0ec0 ee00 0000 006e 00000000');
});

test.each([
  [0, 1],
  [1, 2],
  [16, 9],
  [100, 51],
])('%i buttons take %i bytes, and each reads its own', (count, size) => {
  const names = Array.from({ length: count }, (_, index) => `b${index}`);
  const definitions = Object.fromEntries(names.map((name) => [name, button([])]));
  const [writer, reader] = [createWriter(definitions), createReader(definitions)];
  expect(writer.write()).toHaveLength(size);
  for (const name of names) {
    reader.apply(writer.write({ [name]: 'tap' }));
    expect(names.filter((other) => reader.actions[other].pressed)).toEqual([name]);
  }
});

test('any bytes are safe, give values in range, and make no edge or motion when applied twice', () => {
  const inRange = (value, min, max) => value >= min && value <= max && !Object.is(value, -0);
  check(fc.array(anyBytes, { minLength: 1 }), (snapshots) => {
    const reader = createReader(EVERYTHING);
    const { jump, fire, pick, steer, walk, look, cursor } = reader.actions;
    for (const snapshot of snapshots) {
      reader.apply(snapshot);
      expect([steer.value, walk.x, walk.y].every((value) => inRange(value, -1, 1))).toBe(true);
      const fractions = [cursor.x, cursor.y, fire.holdProgress, jump.subTick, walk.x ** 2 + walk.y ** 2];
      expect(fractions.every((value) => inRange(value, 0, 1))).toBe(true);
      expect(inRange(steer.steps, -64, 64) && [look.x, look.y].every((value) => inRange(value, -9e6, 9e6))).toBe(true);
      reader.apply(snapshot);
      expect([jump, fire, pick].map(letter).join('') + look.x + look.y).toMatch(/^[.H]{3}00$/);
    }
  });
});

test('all zeros is no player, and the first snapshot after it is only a baseline', () => {
  const [writer, reader] = [createWriter(EVERYTHING), createReader(EVERYTHING)];
  const { jump, pick, steer, walk, look, cursor, aim } = reader.actions;
  const busy = {
    jump: true,
    pick: 'tap',
    steer: -1,
    walk: { y: 1 },
    look: { x: 4 },
    cursor: { x: 0.5 },
    aim: [7, 7, 7],
  };
  const seen = (snapshot) => {
    reader.apply(snapshot);
    return [letter(jump) + letter(pick), steer.value, steer.steps, walk.y, look.x, cursor.x, aim.data[0]].join(' ');
  };
  expect(seen(writer.write(busy))).toBe('PT -1 -1 1 4 0.5 7');
  expect(seen(new Uint8Array(length))).toBe('X. 0 0 0 0 0.5 0');
  expect(jump.consume()).toBe(false);
  expect(seen(new Uint8Array(length).fill(0xfe))).toBe('.. 0 0 0 0 0.5 0');
  expect(seen(writer.write({ ...busy, cursor: { x: 0 } }))).toBe('H. -1 0 1 0 0 7');
  expect(seen(writer.write({ ...busy, jump: false }))).toBe('RT -1 0 1 4 0.5 7');
});

test('saving and restoring at any tick changes nothing that follows', () => {
  const level = fc.constantFrom(true, true, true, false, false, 'tap', 'cancel');
  const side = fc.constantFrom(-1, 0, 0, 0.3, 1);
  const values = fc.record({
    jump: level,
    fire: level,
    steer: side,
    walk: fc.record({ x: side, y: side }),
    look: fc.record({ x: side, y: side }),
    cursor: fc.record({ x: fc.constantFrom(0, 0.5, 1), y: fc.constantFrom(0, 0.25) }),
    aim: fc.uint8Array({ minLength: 3, maxLength: 3 }),
  });
  const moment = fc.record({
    input: fc.oneof({ weight: 8, arbitrary: values }, { weight: 1, arbitrary: anyBytes }),
    ticks: fc.integer({ min: 1, max: 8 }),
    call: fc.constantFrom('', '', 'consume', 'cutCharge'),
  });
  check(fc.constantFrom(30, 60, 120, 144), fc.array(moment, { minLength: 5 }), fc.nat(), (tickRate, moments, cut) => {
    const writer = createWriter(EVERYTHING);
    const ticks = moments.flatMap(({ input, ticks, call }) =>
      Array(ticks).fill({ snapshot: input.length ? input : writer.write(input).slice(), call }),
    );
    const play = (reader, from, to) =>
      ticks.slice(from, to).map(({ snapshot, call }) => {
        reader.apply(snapshot);
        const { jump, fire, steer } = reader.actions;
        if (call === 'cutCharge') for (const action of [fire, steer]) action.cutCharge();
        return JSON.stringify([valuesOf(reader.actions), call === 'consume' && jump.consume(), hex(reader.save())]);
      });
    const at = cut % ticks.length;
    const first = createReader(EVERYTHING, { tickRate });
    play(first, 0, at);
    const [saved, then] = [first.save(), valuesOf(first.actions)];
    const expected = play(first, at);
    for (const reader of [first, createReader(EVERYTHING, { tickRate })]) {
      reader.restore(saved);
      expect(valuesOf(reader.actions)).toEqual(then);
      expect(play(reader, at)).toEqual(expected);
    }
  });
});

test('before its first tick every action is at rest', () => {
  const values = valuesOf(createReader(EVERYTHING).actions).flatMap(Object.values);
  expect(values.filter(Boolean)).toEqual(['up', 'up', 'up']);
});

test('a save holds the motion of its tick, and saving leaves it alone', () => {
  const [first, second] = [createReader(EVERYTHING), createReader(EVERYTHING)];
  first.apply(createWriter(EVERYTHING).write({ look: { x: 1.5, y: -3 } }));
  second.restore(first.save());
  for (const { actions } of [first, second]) expect({ ...actions.look }).toEqual({ x: 1.5, y: -3 });
});

test('a save has the documented form, and fills the array that it is given', () => {
  const { input, press, tick } = rig({ jump: button(['Space'], { buffer: { ticks: 2 } }) });
  press('Space');
  tick();
  const into = input.save().fill(9);
  expect(input.save(into)).toBe(into);
  expect(hex(into)).toMatch(/^01000000.{8}0103(.{8}){5}$/);
  expect(into).toEqual(input.save());
});

test('the fingerprint covers the layout and every setting of the reader, and nothing of the mapper', () => {
  const print = (a, options, name = 'a') => createReader({ [name]: a }, options).fingerprint;
  const repeat = (delay, interval) => ({ repeat: { delay, interval } });
  const different = [
    print(button([])),
    print(button([]), { tickRate: 120 }),
    print(button([]), {}, 'b'),
    ...[{ buffer: 50 }, { subTick: true }, repeat(1, 2), repeat(2, 2), repeat(1, 1)].map((set) =>
      print(button([], set)),
    ),
    ...[{}, { buffer: 50 }, { hold: 1 }, { tap: 1 }, { doubleTap: 1 }].map((set) => print(gesture([], set))),
    ...[{}, { opposing: 'first' }, { keepCharge: true }, repeat(1, 2)].map((set) => print(axis([], set))),
    ...[stick([]), stick([], { opposing: 'first' }), motion([]), pointer(), bytes(1), bytes(2)].map((a) => print(a)),
    ...[{}, { window: 50 }, { strays: 1 }].map((set) => {
      const reader = createReader(EVERYTHING);
      configure(reader, 'special', set);
      return reader.fingerprint;
    }),
  ];
  expect(new Set(different).size).toBe(different.length);
  for (const each of different) expect(each).toMatch(/^[0-9a-f]{8}$/);
  expect(print(button(['KeyA'], { toggle: true, context: 'x', buffer: { ticks: 3 } }))).toBe(different[3]);
  expect(rig({ a: button(['KeyB']) }).input.fingerprint).toBe(different[0]);
});

test('a setting is copied, so that later edits of the object change nothing', () => {
  const reader = createReader({ a: button([]) });
  const repeat = { delay: 100, interval: 50 };
  configure(reader, 'a', { repeat });
  const { fingerprint } = reader;
  repeat.delay = 1;
  configure(reader, 'a', {});
  expect(reader.fingerprint).toBe(fingerprint);
});

test('sameSnapshot compares bytes', () => {
  const others = [[1, 2], [1, 3], [0, 2], [1], [1, 2, 0]];
  expect(others.map((other) => sameSnapshot(Uint8Array.of(1, 2), Uint8Array.from(other)))).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});

test('a writer makes edges from levels, and what is left out is at rest', () => {
  const [writer, reader] = [createWriter(EVERYTHING), createReader(EVERYTHING)];
  const seen = (name, read, ...values) =>
    values.map((value) => reader.apply(writer.write({ [name]: value })) ?? read(reader.actions[name])).join(' ');
  const xy = ({ x, y }) => [x, y];
  expect(seen('fire', letter, true, true, undefined, 'tap', true, 'cancel', 'cancel', true, 'tap', false)).toBe(
    'P H R T P X . P T .',
  );
  expect(seen('steer', ({ value, steps }) => [value.toFixed(2), steps], 0.49, 0.5, -0.49, -0.5, undefined)).toBe(
    '0.49,0 0.50,1 -0.49,0 -0.50,-1 0.00,0',
  );
  expect(seen('walk', xy, { x: -1 }, { y: 1 }, undefined)).toBe('-1,0 0,1 0,0');
  expect(seen('look', xy, { x: 2, y: -3 }, { y: 0.0015 }, { y: 0.0015 }, undefined)).toBe('2,-3 0,0 0,0.00390625 0,0');
  expect(seen('cursor', xy, { x: 0.5, y: 0.25 }, { y: 1 }, { x: 1 }, undefined)).toBe('0.5,0.25 0.5,1 1,1 1,1');
  expect(seen('aim', ({ data }) => [...data], [1, 2, 3], undefined)).toBe('1,2,3 1,2,3');
});

test('an action may have the name of a property that every object has', () => {
  const definitions = Object.fromEntries(['__proto__', 'constructor'].map((name) => [name, button([])]));
  const reader = createReader(definitions);
  reader.apply(createWriter(definitions).write(JSON.parse('{"__proto__":true}')));
  expect(Object.values(reader.actions).map(letter)).toEqual(['P', '.']);
});
