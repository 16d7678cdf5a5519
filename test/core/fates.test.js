import { axis, button, cursor, drag, motion, stick, WASD } from 'tickwise';
import { trace } from 'tickwise/inspector';
import { expect, test } from 'vitest';
import { rig } from './timeline.js';

/** Presses the controls in turn, and gives the outcomes of the last, if the trace lists it. */
function outcomesOf(actions, controls, options) {
  const { input, press, tick } = rig(actions, options);
  const traced = trace(input);
  for (const control of controls) tick(press(control));
  const last = traced.presses.find(({ control }) => control === controls.at(-1));
  return last?.outcomes.map(({ action, direction, fate, by }) =>
    [action, direction, fate, by].filter(Boolean).join(' '),
  );
}

const inContext = (context) => button(['Space'], { context });

test.each([
  [
    'the topmost context hides',
    { b: inContext('b'), c: inContext('c'), a: inContext('a'), d: inContext('d') },
    ['Space'],
    ['b delivered', 'a hidden b', 'c hidden b', 'd inactive d'],
    { contexts: ['c', 'a', 'b'] },
  ],
  [
    'the longest chord that is held outmatches',
    {
      a: button(['KeyS']),
      b: button(['Shift+KeyS']),
      c: button(['Shift+Alt+KeyS']),
      d: button(['KeyA+KeyB+KeyC+KeyS']),
    },
    ['ShiftLeft', 'AltLeft', 'KeyS'],
    ['c delivered', 'a outmatched Shift+Alt+KeyS', 'b outmatched Shift+Alt+KeyS', 'd incomplete KeyA+KeyB+KeyC+KeyS'],
  ],
  [
    'any held part of a chord is a modifier',
    { save: button(['Shift+Alt+KeyS']), other: button(['Control+KeyS']) },
    ['AltLeft'],
    ['save modifier Shift+Alt+KeyS'],
  ],
  [
    'several bindings of a lane make one outcome, the foremost',
    {
      a: button([
        { control: 'Space', region: [0.5, 0, 0.5, 1] },
        'Alt+Space',
        { control: 'Space', region: [0.6, 0, 0.4, 1] },
      ]),
    },
    ['Space'],
    ['a incomplete Alt+Space'],
  ],
  ['a drag stays with its first control', { a: drag(['KeyA', 'KeyB']) }, ['KeyA', 'KeyB'], ['a outmatched KeyA']],
  ['a second press ends a toggle', { a: button(['KeyA', 'KeyB'], { toggle: true }) }, ['KeyA', 'KeyB'], ['a toggled']],
  [
    'a tilt loses to a key',
    { a: axis(['PadLeftX', { negative: ['KeyA'] }]) },
    ['KeyA', 'PadLeftStickRight'],
    ['a opposed'],
  ],
  ['a tilt presses an axis', { a: axis(['PadLeftX']) }, ['PadLeftStickLeft'], ['a negative delivered']],
  [
    'a tilt of a stick loses to a key',
    { a: stick(['PadLeftStick', WASD]) },
    ['KeyA', 'PadLeftStickRight'],
    ['a opposed'],
  ],
  ['a key that steers is no press', { a: cursor([WASD]) }, ['KeyA'], undefined],
  [
    'a tilt that also presses a button is listed for both',
    { a: stick(['PadLeftStick']), b: button(['PadLeftStickUp']), c: button(['PadLeftStickDown']) },
    ['PadLeftStickUp'],
    ['a up delivered', 'b delivered'],
  ],
  [
    'a tilt of a stick that is off says so',
    { a: stick(['PadLeftStick'], { context: 'play' }) },
    ['PadLeftStickUp'],
    ['a inactive play'],
    { contexts: [] },
  ],
  ['a motion binds no press', { a: motion(['dial:1']) }, ['dial:1'], ['unbound']],
  ['a lane is named within its own action', { a: button([]), b: stick([WASD]) }, ['KeyW'], ['b up delivered']],
])('%s', (_, actions, controls, expected, options) => {
  expect(outcomesOf(actions, controls, options)).toEqual(expected);
});

test('a press that a rebind forgets is dropped, with or without a context', () => {
  const { input, press } = rig({ a: button(['Space']), b: inContext('play') });
  const traced = trace(input);
  press('Space');
  for (const action of ['a', 'b']) input.rebind(action, []);
  input.tick();
  expect(traced.presses[0].outcomes).toMatchObject(Array(2).fill({ fate: 'dropped', by: 'rebind' }));
});
