import { button, createInput, manual, motion, pointer, stick } from 'tickwise';
import { expect, test } from 'vitest';
import { letter, rig } from './timeline.js';

const player = { jump: button(['PadSouth', 'Space', 'ShiftLeft+KeyJ']), walk: stick(['PadLeftStick']) };

test('inputs that share a source each get every press, whenever they tick', () => {
  const source = manual();
  const [game, shell] = [createInput(player, { source }), createInput(player, { source: [source, source] })];
  source.press('Space');
  game.tick();
  expect(letter(game.actions.jump)).toBe('P');
  game.dispose();
  source.release('Space');
  expect([shell.tick() && letter(shell.actions.jump), shell.tick() && letter(shell.actions.jump)]).toEqual(['T', '.']);
});

test('the same button on two pads is two controls, and their sticks do not mix', () => {
  const pads = [manual({ kind: 'pad' }), manual({ kind: 'pad', name: 'Arcade stick' })];
  const { tick, actions } = createInput(player, { source: pads });
  const seen = [
    () => [pads[0].press('PadSouth'), pads[0].set('PadLeftX', 0.6)],
    () => [pads[1].press('PadSouth'), pads[1].set('PadLeftY', 1)],
    () => pads[0].release('PadSouth'),
    () => pads[1].cancel(),
  ].map((act) => [act(), tick()] && `${letter(actions.jump)} ${Math.sign(actions.walk.x)},${actions.walk.y}`);
  expect(seen).toEqual(['P 1,0', 'P 0,1', 'H 0,1', 'X 1,0']);
  expect(pads.flatMap((pad) => pad.devices)).toEqual([
    { kind: 'pad', name: 'pad', connected: true },
    { kind: 'pad', name: 'Arcade stick', connected: true },
  ]);
});

test('an input hears only its devices, and losing one cancels what it held', () => {
  const [mine, theirs] = [manual(), manual()];
  const input = createInput({ ...player, cursor: pointer() }, { source: [mine, theirs], devices: mine.devices });
  const { jump, walk, cursor } = input.actions;
  const seen = [
    () => [theirs.press('ShiftLeft'), theirs.press('Space'), theirs.set('PadLeftX', 1), theirs.point(1, 1)],
    () => mine.press('KeyJ'),
    () => mine.press('PadSouth'),
    () => input.setDevices(theirs.devices),
    () => [input.setDevices(), mine.press('Space')],
  ].map((act) => [act(), input.tick()] && `${letter(jump)}${walk.x}${cursor.x} ${input.lastDevice?.kind}`);
  expect(seen).toEqual(['.00 undefined', '.00 keyboard', 'P00 pad', 'X10 pad', 'P10 keyboard']);
});

test('an input keeps its own copy of the lists that it is given', () => {
  const source = manual();
  const [devices, contexts] = [[...source.devices], ['play']];
  const input = createInput({ jump: button(['Space'], { context: 'play' }) }, { source, devices, contexts });
  const later = [devices.pop(), contexts.pop() && devices[0]];
  expect([input.devices, input.contexts]).toEqual([source.devices, ['play']]);
  input.setDevices(later);
  later.pop();
  expect(input.devices).toHaveLength(2);
});

test('the last device changes with real use, not with drift or a stick that stays held', () => {
  const { input, press, release, set, move, point, tick } = rig({ ...player, look: motion(['Wheel']) });
  const seen = [
    () => press('KeyQ'),
    () => [set('PadLeftX', 0.3), point(0.5, 0.5)],
    () => set('PadLeftX', -0.5),
    () => press('Touch'),
    () => [set('PadLeftX', -0.9), release('KeyQ')],
    () => move('MouseMove', 40, 0),
    () => press('SwipeUp'),
    () => move('MouseMove', 40, 0),
  ].map((act) => [act(), tick()] && input.lastDevice.kind);
  expect(seen.join(' ')).toBe('keyboard keyboard pad touch touch mouse touch mouse');
});

test('on a manual source a notch or a swipe is a whole tap, and half an axis lets go of only itself', () => {
  const { press, release, tick, zoom, left } = rig({
    zoom: button(['WheelUp', 'SwipeLeft']),
    left: button(['PadLeftStickLeft']),
  });
  const seen = [
    () => [press('WheelUp'), press('PadLeftStickLeft')],
    () => [press('SwipeLeft'), release('PadLeftStickRight')],
    () => release('PadLeftStickLeft'),
  ].map((act) => [act(), tick()] && letter(zoom) + letter(left));
  expect(seen).toEqual(['TP', 'TH', '.R']);
});

test('a cancel has a time, and without a control it cancels all', () => {
  const { press, set, cancel, tick, jump, walk } = rig(player);
  press('Space', 1);
  set('PadLeftY', -1, 1);
  cancel(undefined, 15);
  expect([10, 20].map((until) => tick(until) && letter(jump) + walk.y)).toEqual(['P-1', 'X0']);
});
