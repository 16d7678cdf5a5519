import fc from 'fast-check';
import * as tickwise from 'tickwise';
import { getBindings, listBindings } from 'tickwise/bindings';
import { expect, test } from 'vitest';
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
