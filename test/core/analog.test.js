import { ARROWS, axis, button, configure, DPAD, stick, WASD } from 'tickwise';
import { expect, test } from 'vitest';
import { arrow, letter, rig } from './timeline.js';

const near = (...values) => values.map((value) => (value % 1 ? expect.closeTo(value, 3) : value));

/** Sets each group of controls in turn, a tick apart, and returns what `read` gave. */
function sweep(action, groups, read, changes) {
  const { input, set, tick, it } = rig({ it: action });
  if (changes) configure(input, 'it', changes);
  return groups.map((group) => {
    for (const [control, value] of Object.entries(group)) set(control, value);
    tick();
    return read(it);
  });
}
const along = (control, ...values) => values.map((value) => ({ [control]: value }));
const value = (it) => it.value;
const xy = (it) => [it.x, it.y];
const stickAt = (action, x, y, changes) => sweep(action, [{ PadLeftX: x, PadLeftY: y }], xy, changes)[0];

test('an axis has a dead zone of 0.2 and reaches 1 at 0.95, the same both ways', () => {
  const seen = sweep(axis(['PadLeftX']), along('PadLeftX', 0.2, 0.575, 0.95, 7, -0.1, -0.575, -1, -7, 0), value);
  expect(seen).toEqual(near(0, 0.5, 1, 1, 0, -0.5, -1, -1, 0));
  expect(seen[5]).toBe(-seen[1]);
});

test.each([
  [{ deadZone: 0 }, 0.475, 0.5],
  [{ deadZone: 0.5, saturation: 0.7 }, 0.6, 0.5],
  [{ deadZone: 0.5, saturation: 0.3 }, 0.51, 1],
  [{ curve: 2 }, -0.575, -0.25],
  [{ sensitivity: 0.5 }, 1, 0.5],
  [{ sensitivity: 4 }, 0.575, 1],
  [{ invert: true }, 0.575, -0.5],
  [{ invert: true }, 0.1, 0],
])('%j turns %d into %d, on a binding, an action or a live input', (options, raw, expected) => {
  const groups = along('PadRightY', raw);
  expect(sweep(axis([{ control: 'PadRightY', ...options }]), groups, value)).toEqual(near(expected));
  expect(sweep(axis(['PadRightY'], options), groups, value)).toEqual(near(expected));
  expect(sweep(axis(['PadRightY']), groups, value, options)).toEqual(near(expected));
});

test("a player's setting beats the binding's, which beats the action's; factors multiply", () => {
  const action = axis([{ control: 'PadLeftX', deadZone: 0.5, sensitivity: 0.5, invert: true }], { deadZone: 0 });
  const at = (raw, changes) => sweep(action, along('PadLeftX', raw), value, changes)[0];
  expect([at(0.4), at(0.575, { deadZone: 0.2 }), at(1, { sensitivity: 0.5, invert: true })]).toEqual(
    near(0, -0.25, 0.25),
  );
});

test('a setting takes effect on a stick that does not move', () => {
  const { input, set, tick, it } = rig({ it: stick(['PadRightStick']) });
  set('PadRightX', 1);
  tick();
  configure(input, 'it', { invertX: true });
  tick();
  expect(xy(it)).toEqual([-1, 0]);
});

test.each([
  [{}, 0.14, 0.14, 0, 0],
  [{}, 0.345, -0.46, 0.3, -0.4],
  [{}, 1, 1, Math.SQRT1_2, Math.SQRT1_2],
  [{}, 0, -1, 0, -1],
  [{ deadZoneShape: 'axial' }, 0.575, 0.19, 0.5, 0],
  [{ deadZoneShape: 'axial' }, -1, 1, -Math.SQRT1_2, Math.SQRT1_2],
  [{ invertX: true }, 0.345, 0.46, -0.3, 0.4],
  [{ invertY: true }, 0.345, 0.46, 0.3, -0.4],
  [{ snap: 4 }, 0.345, 0.46, 0, 0.5],
  [{ snap: 4 }, -1, -0.3, -1, 0],
  [{ snap: 4 }, 1, -0.1, 1, 0],
  [{ snap: 8 }, 0.6, -0.8, Math.SQRT1_2, -Math.SQRT1_2],
  [{ snap: 8, deadZoneShape: 'axial' }, 1, 1, Math.SQRT1_2, Math.SQRT1_2],
])('a stick with %j turns %d, %d into %d, %d', (options, x, y, ...expected) => {
  const seen = stickAt(stick([{ control: 'PadLeftStick', ...options }]), x, y);
  expect(seen).toEqual(near(...expected));
  expect(Math.hypot(...seen)).toBeLessThanOrEqual(1);
  expect(stickAt(stick(['PadLeftStick'], options), x, y)).toEqual(seen);
});

test('snapping does not flicker at a border, and forgets its side at rest', () => {
  const at = (degrees) => {
    const angle = (degrees * Math.PI) / 180;
    return degrees === undefined
      ? { PadLeftX: 0, PadLeftY: 0 }
      : { PadLeftX: Math.cos(angle), PadLeftY: Math.sin(angle) };
  };
  const seen = (...angles) => sweep(stick(['PadLeftStick'], { snap: 4 }), angles.map(at), xy).join(' ');
  expect(seen(30, 44, 47, 52, 60, 47, 43, 38, 30)).toBe('1,0 1,0 1,0 1,0 0,1 0,1 0,1 0,1 1,0');
  expect(seen(-30, -50, -60, -40)).toBe('1,0 1,0 0,-1 0,-1');
  expect(seen(90, 100, undefined, 40)).toBe('0,1 0,1 0,0 1,0');
});

test('of several bindings the strongest wins, and they never add up', () => {
  const groups = [
    { PadLeftX: 0.575 },
    { PadRightX: 0.35 },
    { PadRightY: -1, PadRightX: 0 },
    { KeyA: 1 },
    { ArrowLeft: 1 },
  ];
  const seen = sweep(stick(['PadLeftStick', 'PadRightStick', WASD, ARROWS]), groups, xy);
  expect(seen).toEqual([near(0.5, 0), near(0.5, 0), [0, -1], [-1, 0], [-1, 0]]);
  const both = axis(['PadLeftX', { negative: ['KeyA'], positive: ['KeyD'] }]);
  const keys = [{ PadLeftX: 0.575 }, { KeyD: 1 }, { KeyD: 0 }, { KeyA: 1 }, { KeyA: 0 }];
  expect(sweep(both, keys, value)).toEqual(near(0.5, 1, 0.5, -1, 0.5));
});

test.each([WASD, ARROWS, DPAD])('keys give a stick of length 1, with y down: %j', ({ up, down, left, right }) => {
  const groups = [{ [up]: 1 }, { [right]: 1 }, { [down]: 1, [left]: 1 }, { [up]: 0, [down]: 0 }, { [left]: 0 }];
  const seen = sweep(stick([{ up, down, left, right }]), groups, xy);
  expect(seen).toEqual([
    [0, -1],
    near(Math.SQRT1_2, -Math.SQRT1_2),
    near(-Math.SQRT1_2, Math.SQRT1_2),
    [-1, 0],
    [1, 0],
  ]);
  expect(sweep(stick([{ up, down, left, right }], { opposing: 'neutral' }), groups, xy)[2]).toEqual([0, 0]);
});

test('a tap inside a tick moves a stick for that tick', () => {
  const { tap, tick, it } = rig({ it: stick([WASD]) });
  const seen = ['KeyS', 'KeyQ', 'KeyA', 'KeyQ'].map((key) => tap(key) ?? (tick() && xy(it)));
  expect(seen.join(' ')).toBe('0,1 0,0 -1,0 0,0');
});

test('triggers and halves of sticks are analog directions', () => {
  const pedals = axis([{ negative: ['PadLeftTrigger'], positive: ['PadRightTrigger', 'PadLeftStickUp'] }]);
  const groups = [
    { PadRightTrigger: 0.575 },
    { PadLeftTrigger: 1 },
    { PadLeftTrigger: 0, PadLeftY: 1 },
    { PadLeftY: -0.8 },
  ];
  expect(sweep(pedals, groups, value)).toEqual(near(0.5, -1, 0.5, 0.8));
  expect(sweep(axis(['PadLeftTrigger']), along('PadLeftTrigger', 0.575, -1), value)).toEqual(near(0.5, 0));
  expect(sweep(axis([{ positive: ['PadAxis3Minus'] }]), along('PadAxis3', -0.575), value)).toEqual(near(0.5));
});

test.each([
  ['PadLeftTrigger', 'PadLeftTrigger', 1],
  ['PadLeftStickLeft', 'PadLeftX', -1],
  ['PadLeftStickRight', 'PadLeftX', 1],
  ['PadRightStickUp', 'PadRightY', -1],
  ['PadRightStickDown', 'PadRightY', 1],
  ['PadAxis12Minus', 'PadAxis12', -1],
  ['PadAxis2Plus', 'PadAxis2', 1],
  ['PadLeftStick', 'PadLeftStick', 1],
  ['Minus', 'Minus', 1],
])('%s presses at 0.5 and releases at 0.375', (binding, control, sign) => {
  const levels = [0.49, 0.5, 0.38, 0.6, 0.375, 0.49, -1, 1].map((level) => level * sign);
  expect(sweep(button([binding]), along(control, ...levels), letter).join('')).toBe('.PHHR..P');
});

test('a stick steps through a menu as keys do', () => {
  const menu = axis(['PadLeftY'], { repeat: { delay: { ticks: 2 }, interval: { ticks: 1 } } });
  const groups = along('PadLeftY', 0.49, 0.5, 0.4, 0.38, 0.375, 0.49, -1, -1, -1, 1, 0);
  expect(sweep(menu, groups, (it) => arrow(it.steps)).join('')).toBe('.>.>..<.<>.');
});

test('a tilted axis is picked up after a pause with no step, and a flick inside a tick steps once', () => {
  const { input, set, tick, it } = rig({ it: axis(['PadLeftX']) });
  const seen = [
    () => set('PadLeftX', 1),
    input.pause,
    input.resume,
    () => set('PadLeftX', 0),
    () => [set('PadLeftX', -1), set('PadLeftX', 0)],
  ].map((act) => [act(), tick()] && arrow(it.value) + arrow(it.steps));
  expect(seen).toEqual(['>>', '..', '>.', '..', '<<']);
});
