import { configure, TickwiseError } from 'tickwise';
import { getBindings, getSettings, resetBindings, setBindings } from 'tickwise/bindings';
import { expect, test } from 'vitest';
import { ACTIONS, game } from './game.js';

const UP = { action: 'move', direction: 'up' };

test('one direction changes, and the others stay', () => {
  const { input, source } = game();
  expect(getBindings(input, UP)).toEqual(['KeyW', 'ArrowUp']);
  setBindings(input, UP, ['KeyI']);
  source.press('KeyW');
  source.press('ArrowLeft');
  input.tick();
  expect({ ...input.actions.move }).toEqual({ x: -1, y: 0 });
  source.release('ArrowLeft');
  source.press('KeyI');
  input.tick();
  expect({ ...input.actions.move }).toEqual({ x: 0, y: -1 });
  expect(getBindings(input, 'move')).toContain('PadLeftStick');
});

test('halves of a stick that are bound one by one still make a diagonal', () => {
  const { input, source } = game();
  setBindings(input, UP, ['PadRightStickUp']);
  setBindings(input, { action: 'move', direction: 'left' }, ['PadRightStickLeft']);
  source.set('PadRightX', -0.7);
  source.set('PadRightY', -0.7);
  input.tick();
  expect(input.actions.move.x).toBeCloseTo(-Math.SQRT1_2, 2);
  expect(input.actions.move.y).toBeCloseTo(-Math.SQRT1_2, 2);
});

test("a binding's options outlive a change to its other direction", () => {
  const { input } = game();
  setBindings(input, { action: 'zoom', direction: 'positive' }, ['KeyR']);
  expect(getBindings(input, 'zoom')).toEqual([{ negative: ['KeyQ'], sensitivity: 0.5 }, { positive: ['KeyR'] }]);
});

test('a reset takes a direction, an action with its settings, or everything', () => {
  const { input } = game();
  setBindings(input, 'jump', ['KeyJ']);
  setBindings(input, 'move', [{ up: ['KeyI'] }]);
  configure(input, 'move', { deadZone: 0.5 });

  resetBindings(input, UP);
  expect(getBindings(input, 'move')).toEqual([{ up: ['KeyW', 'ArrowUp'] }]);
  expect(getSettings(input, 'move').deadZone).toBe(0.5);
  resetBindings(input, 'move');
  expect(getBindings(input, 'move')).toEqual(ACTIONS.move.bindings);
  expect(getSettings(input, 'move')).toEqual({ deadZone: 0.2, sensitivity: 1, invertX: false, invertY: false });
  expect(getBindings(input, 'jump')).toEqual(['KeyJ']);
  resetBindings(input);
  expect(getBindings(input, 'jump')).toEqual(['Space', 'PadSouth']);
});

test('a reset does not let go of an action that had not changed', () => {
  const { input, source } = game();
  source.press('Space');
  input.tick();
  resetBindings(input);
  input.tick();
  expect(input.actions.jump.down).toBe(true);
});

test.each([
  ['jmup', ['KeyJ'], /"jump"/],
  [{ action: 'move', direction: 'upp' }, ['KeyJ'], /"up"/],
  [{ action: 'jump', direction: 'up' }, ['KeyJ'], /direction of "jump"/],
  [UP, ['Keyj'], /"KeyJ"/],
  [UP, [null], /binding/],
  [UP, 'KeyJ', /a list/],
])('a bad change is refused whole: %j %j', (target, bindings, message) => {
  const { input } = game();
  expect(() => setBindings(input, target, bindings)).toThrow(TickwiseError);
  expect(() => setBindings(input, target, bindings)).toThrow(message);
  expect(getBindings(input, 'move')).toEqual(ACTIONS.move.bindings);
});
