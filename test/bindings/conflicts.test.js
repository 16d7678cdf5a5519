import { axis, button, stick } from 'tickwise';
import { bindControl, findConflicts, getBindings } from 'tickwise/bindings';
import { expect, test } from 'vitest';
import { game } from './game.js';

const touch = (...region) => button([{ control: 'Touch', region }]);

test.each([
  ['one key', button(['KeyA']), button(['KeyA']), 1],
  ['a key and its chord', button(['KeyS']), button(['Control+KeyS']), 0],
  ['a chord in another order', button(['Control+Shift+KeyS']), button(['Shift+Control+KeyS']), 1],
  ['either Control and the left one', button(['Control+KeyS']), button(['ControlLeft+KeyS']), 1],
  ['the two Controls', button(['ControlRight+KeyS']), button(['ControlLeft+KeyS']), 0],
  ['a stick and half of it', stick(['PadLeftStick']), button(['PadLeftStickUp']), 1],
  ['a stick and its axis', stick(['PadLeftStick']), axis(['PadLeftX']), 1],
  ['a stick and its click', stick(['PadLeftStick']), button(['PadLeftStick']), 0],
  ['opposite halves', button(['PadLeftStickDown']), button(['PadLeftStickUp']), 0],
  ['regions that meet', touch(0.1, 0, 0.2, 1), touch(0.3, 0, 0.7, 1), 0],
  ['regions that overlap', touch(0, 0, 0.6, 1), touch(0.5, 0, 0.5, 1), 1],
  ['two directions of one axis', axis([{ negative: ['KeyA'], positive: ['KeyA'] }]), button([]), 1],
  ['contexts that take turns', button(['KeyA'], { context: 'play' }), button(['KeyA'], { context: 'menu' }), 0],
  ['a context and an action that is always on', button(['KeyA'], { context: 'play' }), button(['KeyA']), 1],
])('conflicts between %s', (_, a, b, count) => {
  expect(findConflicts(game({ a, b }).input)).toHaveLength(count);
});

test('contexts conflict when they are active together, or are said to be', () => {
  const { input } = game({ a: button(['KeyA'], { context: 'play' }), b: button(['KeyA'], { context: 'car' }) });
  const between = ['a', 'b'].map((action) => ({ action, control: 'KeyA' }));
  expect(findConflicts(input, { together: [['play', 'car']] })).toEqual([{ between, byDefault: true }]);
  expect(() => findConflicts(input, { together: [['play', 'cat']] })).toThrow(/"car"/);
  input.setContexts(['play', 'car']);
  expect(findConflicts(input)).toHaveLength(1);
});

test.each([
  [undefined, ['Space', 'PadSouth'], ['KeyW', 'ArrowUp']],
  ['swap', ['KeyW', 'PadSouth'], ['Space', 'ArrowUp']],
  ['replace', ['KeyW', 'PadSouth'], ['ArrowUp']],
  ['allow', ['KeyW', 'PadSouth'], ['KeyW', 'ArrowUp']],
])('resolving by %s', (resolve, jump, up) => {
  const { input } = game();
  const rivals = bindControl(input, 'jump', 'KeyW', { replaces: 'Space', resolve });
  expect(rivals).toEqual([{ action: 'move', direction: 'up', control: 'KeyW' }]);
  expect(getBindings(input, 'jump')).toEqual(jump);
  expect(getBindings(input, { action: 'move', direction: 'up' })).toEqual(up);
  expect(findConflicts(input).map((conflict) => conflict.byDefault)).toEqual(resolve === 'allow' ? [false] : []);
});

test('a swap that cannot be made replaces', () => {
  const { input } = game();
  bindControl(input, 'jump', 'PadLeftStickUp', { replaces: 'PadSouth', resolve: 'swap' });
  expect(getBindings(input, 'jump')).toEqual(['Space', 'PadLeftStickUp']);
  expect(getBindings(input, 'move')).toHaveLength(1);
});

test('a control is never in one list twice, and takes over the options of its place', () => {
  const { input } = game();
  bindControl(input, 'jump', 'Space');
  expect(getBindings(input, 'jump')).toEqual(['Space', 'PadSouth']);
  bindControl(input, 'fire', 'KeyF', { replaces: 'MouseLeft' });
  expect(getBindings(input, 'fire')).toEqual(['KeyF', 'PadRightTrigger']);
  const positive = { action: 'zoom', direction: 'positive' };
  bindControl(input, positive, 'KeyR', { replaces: 'KeyE' });
  expect(getBindings(input, positive)).toEqual([{ control: 'KeyR', sensitivity: 0.5 }]);
});

test('a bad control, place or action is refused before any rival loses its own', () => {
  const { input, tap } = game();
  expect(() => bindControl(input, 'move', 'Space', { resolve: 'replace' })).toThrow(/stick control/);
  expect(() => bindControl(input, 'fire', 'Space', { replaces: 'KeyG', resolve: 'swap' })).toThrow(/to replace/);
  expect(() => bindControl(input, 'aim', 'Space', { resolve: 'replace' })).toThrow(/"aim"/);
  expect(tap('Space')).toEqual(['jump']);
});
