import fc from 'fast-check';
import * as tickwise from 'tickwise';
import { getBindings, listBindings } from 'tickwise/bindings';
import { loadRecording, record } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { eventsOf } from '../../src/cli/events.ts';
import { mapperOf } from '../../src/core/input/parts.ts';
import { readingsOf } from '../../src/inspector/panel/history.ts';
import { contentsOf } from '../../src/replay/file/recording.ts';
import { EVERYTHING, valuesOf } from './everything.js';
import { rig } from './timeline.js';

const { ARROWS, aim, button, createReader, createWriter, cursor, direction, drag, elapsed, presence, timed } = tickwise;

/** More than 16 actions, so that the reader keeps track of them in two numbers. */
const ALL = {
  ...EVERYTHING,
  way: direction([ARROWS, 'PadLeftStick'], { repeat: { delay: 50, interval: 30 }, buffer: 200 }),
  grab: drag(['MouseLeft']),
  beat: timed(['Space', 'KeyE']),
  hand: cursor([ARROWS]),
  gun: aim(['PadLeftStick']),
  here: presence(),
  ...Object.fromEntries(
    [...'xyz'].map((name) => [name, button(['KeyQ'], { buffer: 50, repeat: { delay: 40, interval: 20 } })]),
  ),
};
const KEYS = ['Space', 'MouseLeft', 'KeyQ', 'KeyE', 'KeyS', 'ArrowUp', 'ArrowLeft', 'ArrowRight'];
const fraction = fc.integer({ min: -8, max: 8 }).map((eighths) => eighths / 8);
const call = (name, ...parts) => fc.tuple(fc.constant(name), ...parts);
const event = fc.oneof(
  call('press', fc.constantFrom(...KEYS)),
  call('release', fc.constantFrom(...KEYS)),
  call('set', fc.constantFrom('PadLeftX', 'PadLeftY', 'PadRightX'), fraction),
  call('point', fraction, fraction),
  call('move', fc.constant('MouseMove'), fraction, fraction),
);
const turns = fc.array(fc.tuple(fc.array(event, { maxLength: 3 }), fc.nat(8)), { minLength: 8, maxLength: 12 });

test.each([
  ['a fixed step', ALL],
  ['a step that a writer gives', { ...ALL, dt: elapsed() }],
  ['keys alone', { x: ALL.x, way: ALL.way, steer: ALL.steer, ...tickwise.keyboard(), z: ALL.z }],
])('under %s, an input that skips idle work reads as a new reader does from each save', (_, definitions) => {
  const property = fc.property(turns, (turns) => {
    const game = rig(definitions);
    const { input } = game;
    const reader = createReader(definitions);
    const blank = reader.save();
    for (const [events, idle] of turns) {
      for (const [name, ...given] of events) game[name](...given);
      for (let tick = 0; tick <= idle; tick++) {
        const saved = input.save();
        const shown = valuesOf(input.actions);
        reader.restore(blank);
        reader.restore(saved);
        expect(valuesOf(reader.actions)).toEqual(shown);
        reader.apply(input.tick());
        expect(reader.save().join()).toBe(input.save().join());
        if (events.length === 2) expect(reader.actions.way.take()).toBe(input.actions.way.take());
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
});

test('each kind has the name and the room that stored files go by', () => {
  const { snapshot } = rig({ ...ALL, dt: elapsed() }).input;
  const kinds = Object.values({ ...ALL, dt: elapsed() }).map(({ kind }) => kind);
  expect([...new Set(kinds)].join(' ')).toBe(
    'button gesture axis stick motion pointer bytes combos direction drag timed cursor aim presence elapsed',
  );
  const sizes = ['way', 'beat', 'hand', 'gun', 'grab', 'here'].map(
    (name) => createWriter({ it: ALL[name] }).write().length,
  );
  expect([sizes, snapshot.length]).toEqual([
    [3, 10, 10, 16, 18, 1],
    createWriter({ ...ALL, dt: elapsed() }).write().length,
  ]);
  const counters = ['way', 'beat', 'hand', 'gun', 'grab', 'here'].map(
    (name, index) => (createReader({ it: ALL[name] }).save().length - 8 - sizes[index]) / 4,
  );
  expect(counters).toEqual([2 + 9 + 65, 5, 2, 2, 9, 0]);
});

test('each kind starts at rest', () => {
  const { way, hand, gun, here, beat, jump } = createReader(ALL).actions;
  const atRest = { x: 0, y: 0, over: false, steered: false, directionX: 0, directionY: 0 };
  expect([{ ...way }, { ...hand }, { ...gun }]).toEqual([
    { value: undefined, x: 0, y: 0 },
    atRest,
    { ...atRest, angle: 0 },
  ]);
  expect([here.present, beat.pressedAt, jump.state]).toEqual([true, 0, 'up']);
});

test('the settings that change what a reader makes of the bytes change its fingerprint, and no others do', () => {
  const printOf = (options) => createReader({ way: direction([ARROWS], options) }).fingerprint;
  const prints = [{}, { buffer: 500 }, { repeat: { delay: 100, interval: 50 } }, { deadZone: 0.5, invertX: true }].map(
    printOf,
  );
  expect([new Set(prints).size, prints[3]]).toEqual([3, prints[0]]);
});

test('a writer aims, and leaves alone what it is not given', () => {
  const definitions = { square: aim(), wide: aim([], { aspect: 2 }) };
  const [writer, reader] = [createWriter(definitions), createReader(definitions)];
  const anglesAfter = (value) => {
    reader.apply(writer.write({ square: value, wide: value }));
    return Object.values(reader.actions).map(({ angle }) => Math.round((angle * 180) / Math.PI));
  };
  expect([{ x: 1, y: 1 }, { x: 0 }, undefined, { directionX: 0, directionY: -1 }].map(anglesAfter)).toEqual([
    [45, 27],
    [135, 153],
    [135, 153],
    [-90, -90],
  ]);
});

test('a menu is told what each kind can be bound to', () => {
  const { steer, walk, way } = ALL;
  const { input } = rig({ steer, walk, way, hand: cursor(['PadRightStick']), bare: aim() });
  const wholes = ['pad', 'keyboard']
    .flatMap((scheme) => listBindings(input, scheme))
    .filter(({ target }) => !target.direction);
  expect(Object.fromEntries(wholes.map(({ target, takes }) => [target.action, takes]))).toMatchObject({
    steer: 'axis',
    walk: 'stick',
    way: 'stick',
    hand: 'stick',
  });
  expect(getBindings(input, 'bare')).toEqual([]);
});

test('a key that is held counts on in each action, whatever else is', () => {
  const plain = Object.fromEntries(
    Array.from({ length: 18 }, (_, n) => [`a${10 + n}`, button([n % 17 ? 'KeyB' : 'KeyA'])]),
  );
  const others = {
    buffered: button(['KeyA'], { buffer: 100 }),
    repeating: button(['KeyA'], { repeat: { delay: 50, interval: 50 } }),
    holding: tickwise.gesture(['KeyA'], { hold: 100 }),
  };
  for (const more of [{}, ...Object.entries(others).map(([name, action]) => ({ [name]: action }))]) {
    const definitions = { ...plain, ...more };
    const { input, press, a10, a27 } = rig(definitions);
    const reader = createReader(definitions);
    press('KeyA');
    for (let tick = 0; tick < 10; tick++) reader.apply(input.tick());
    expect([a10.downTicks, a27.downTicks, input.save().join()]).toEqual([10, 10, reader.save().join()]);
  }
});

test('a repeat keeps its pace past the 17 minutes at which its counter would stop', () => {
  const { input, press, fire } = rig(
    { fire: button(['KeyA'], { repeat: { delay: 500, interval: 7000 } }), dt: elapsed({ max: 60_000 }) },
    { maxStall: Infinity },
  );
  press('KeyA');
  input.update(0);
  let repeats = 0;
  for (let minute = 1; minute <= 60; minute++) {
    repeats += input.update(60_000) && fire.steps;
    expect(repeats).toBe(Math.ceil((minute * 60_000 - 500) / 7000));
  }
});

test('a dump names the fields of each kind', () => {
  const definitions = {
    ...ALL,
    dt: elapsed(),
    gun: aim(),
    both: tickwise.combos({ go: ['left'], back: ['forward'] }, { directions: 'steer' }),
  };
  const game = rig(definitions);
  const recorder = record(game.input);
  const steps = [
    () => game.point(0.25, 0.25),
    () => ['Space', 'MouseLeft', 'KeyQ', 'KeyS', 'KeyD'].map((key) => game.press(key)),
    () => [game.move('MouseMove', 1, 2), game.input.write('aim', [1, 2, 3])],
    () => [game.release('MouseLeft'), game.release('KeyQ'), game.cancel('Space')],
    () => [game.press('MouseLeft'), game.press('KeyE'), game.press('ArrowUp'), game.press('ArrowLeft')],
    ...Array(6).fill(() => {}),
  ];
  for (const step of steps) game.input.update(step() ? 20 : 21);
  const fields = {};
  for (const { tick, player, action, ...shown } of [...eventsOf(contentsOf(loadRecording(recorder.save())))].flat()) {
    if (action)
      fields[action] = [...new Set([...(fields[action]?.split(' ') ?? []), ...Object.keys(shown)])].sort().join(' ');
  }
  expect(fields).toMatchObject({
    jump: 'cancelled down pressed released steps',
    fire: 'doubleTapped down holdCompleted pressed released steps tapped',
    steer: 'steps value',
    walk: 'x y',
    look: 'x y',
    cursor: 'x y',
    aim: 'data',
    both: 'match matchFacingLeft',
    way: 'value',
    grab: 'down pressed released startX startY steps x y',
    beat: 'cancelled down pressed pressedAt released steps',
    hand: 'directionX directionY over x y',
    dt: 'ms',
  });
});

test("the inspector is told where a stick is before its dead zone, and which binding's that is", () => {
  const fine = { control: 'PadRightStick', deadZone: 0.1, deadZoneShape: 'axial' };
  const { input, set } = rig({ walk: tickwise.stick([ARROWS, 'PadLeftStick', fine]), keys: tickwise.stick([ARROWS]) });
  const dials = () => input.tick() && readingsOf(input, mapperOf(input).actions).dials.map(({ analog }) => analog);
  set('PadLeftX', 0.125);
  set('PadRightX', 0);
  expect(dials()).toEqual([undefined, { x: 0.125, y: 0, deadZone: 0.2, axial: false }]);
  set('PadRightX', -0.25);
  expect(dials()[1]).toEqual({ x: -0.25, y: 0, deadZone: 0.1, axial: true });
  input.pause();
  expect(dials()[1]).toMatchObject({ x: 0, deadZone: 0.2 });
});
