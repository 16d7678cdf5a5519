import { axis, button, createInput, createSource, manual, motion, pointer, stick, TickwiseError } from 'tickwise';
import { captureControl, controlLabel, getBindings, loadBindings, saveBindings } from 'tickwise/bindings';
import { joinOnPress } from 'tickwise/dom';
import { trace } from 'tickwise/inspector';
import { expect, test } from 'vitest';
import { thrownBy } from '../support/thrown.js';
import { letter, rig } from './timeline.js';

const one = { jump: button(['Space', 'PadSouth', 'midi:60']) };

function piano(definitions, poll) {
  const made = { log: [] };
  made.source = createSource({
    attach(sink) {
      Object.assign(made, { sink, device: sink.connect({ kind: 'pad', name: 'Piano' }) });
      made.log.push('attach');
      return () => made.log.push('detach');
    },
    poll: poll && (() => poll(made)),
  });
  const input = createInput(definitions, { source: made.source });
  const set = (...given) => made.sink.set(made.device, ...given);
  return Object.assign(made, { input, set, ...input.actions, next: (action) => input.tick() && letter(action) });
}

test('a source attaches for its first input, detaches after its last, and its device comes back', () => {
  const { source, input, log, device } = piano(one);
  const second = createInput(one, { source });
  input.dispose();
  log.push('one left');
  second.dispose();
  second.dispose();
  log.push(device.connected);
  createInput(one, { source });
  expect(log).toEqual(['attach', 'one left', 'detach', false, 'attach']);
  expect(source.devices).toEqual([{ kind: 'pad', name: 'Piano', connected: true }]);
  expect(source.devices[0]).toBe(device);
});

test('an attach that throws leaves the other sources detached', () => {
  const { source, input, log } = piano(one);
  input.dispose();
  const broken = createSource({ attach: () => JSON.parse('{') });
  expect(() => createInput(one, { source: [source, broken] })).toThrow(SyntaxError);
  expect(log).toEqual(['attach', 'detach', 'attach', 'detach']);
});

test('each tick polls, what a poll finds at a resume is not pressed, and a detached source is not polled', () => {
  const levels = [];
  const { input, jump, next } = piano(
    one,
    (made) => levels.length && made.sink.set(made.device, 'PadSouth', levels.shift()),
  );
  levels.push(0, 1, 0, 1, 1, 0, 1);
  const seen = [next(jump), next(jump)];
  input.pause();
  input.resume();
  seen.push(next(jump));
  input.dispose();
  input.tick();
  expect([...seen, levels]).toEqual(['.', 'P', 'X', [1]]);
});

test('setting the value that a control has does nothing, and stamps place events', () => {
  const { input, set, jump } = piano(one);
  for (const time of [25, 26]) set('midi:60', 1, time);
  expect([20, 30, 40].map((until) => input.tick(until) && letter(jump)).join('')).toBe('.PH');
});

test('disconnecting cancels only that device, whose events are then ignored', () => {
  const { sink, device, set, jump, next, input } = piano(one);
  const other = sink.connect({ kind: 'pad', name: 'Piano' });
  const seen = [
    () => set('midi:60', 1),
    () => sink.cancel(other),
    () => sink.cancel(device, 'Space'),
    () => sink.disconnect(device),
    () => set('midi:60', 1),
    () => sink.connect(device) && set('midi:60', 1),
    () => sink.cancel(),
  ].map((act) => act() ?? next(jump));
  expect([seen.join(''), input.lastDevice, other === device]).toEqual(['PHHX.PX', device, false]);
});

test('a custom control is a button, a chord, an axis, a direction or a motion', () => {
  const { set, sink, device, input, loud, steer, walk, jog } = piano({
    loud: button(['midi:pedal+midi:60']),
    steer: axis([{ control: 'tilt:x', deadZone: 0, saturation: 1 }]),
    walk: stick([{ up: ['midi:pedal'] }]),
    jog: motion(['dial:1'], { sensitivity: 2 }),
  });
  set('midi:pedal', 1);
  set('midi:60', 1);
  set('tilt:x', -0.25);
  sink.move(device, 'dial:1', 3, 0);
  input.tick();
  expect([loud.pressed, +steer.value.toFixed(3), walk.y, jog.x]).toEqual([true, -0.25, -1, 6]);
});

test('a custom control is captured, labelled, saved and traced', async () => {
  const { input, set } = piano(one);
  const traced = trace(input);
  const captured = [captureControl(input), set('midi:C4', 1), set('midi:C4', 0)][0];
  input.rebind('jump', [await captured]);
  const asAxis = captureControl(input, { as: 'axis' });
  set('tilt:x', -1);
  const later = piano(one).input;
  expect(loadBindings(later, saveBindings(input)).skipped).toEqual([]);
  set('midi:C4', 1);
  input.tick();
  expect([getBindings(later, 'jump'), await asAxis, controlLabel('midi:60')]).toEqual([
    ['midi:C4'],
    'tilt:x',
    'Midi 60',
  ]);
  expect(traced.presses).toMatchObject([{ control: 'midi:C4', fate: 'delivered', action: 'jump' }]);
});

test('the wheel presses for each whole notch, where the pointer is', () => {
  const { sink, device, next, zoom, cursor } = piano({
    zoom: button([{ control: 'WheelLeft', region: [0.5, 0.5, 0.5, 0.5] }]),
    cursor: pointer(),
  });
  const turn = (dx) => sink.move(device, 'Wheel', dx, 0) ?? next(zoom);
  const outside = turn(-1);
  sink.point(device, 0.75, 0.75);
  expect([outside, turn(-0.5), turn(-0.5), turn(1), cursor.x]).toEqual(['.', '.', 'T', '.', 0.75]);
});

test('manual() holds two fingers, each where it came down', () => {
  const half = (x) => ({ control: 'Touch', region: [x, 0, 0.5, 1] });
  const { finger, tick, left, right, pan } = rig({
    left: button([half(0)]),
    right: button([half(0.5)]),
    pan: motion([{ ...half(0.5), control: 'TouchDrag' }]),
  });
  const [first, second] = [finger(0), finger(1)];
  const seen = [
    () => [first.point(0.2, 0.5), first.press('Touch')],
    () => [second.point(0.8, 0.5), second.press('Touch')],
    () => [second.point(0.1, 0.5), second.move('TouchDrag', 5, 0), first.move('TouchDrag', 7, 0)],
    () => [first.cancel()],
    () => [second.release('Touch')],
  ].map((act) => act() && tick() && letter(left) + letter(right) + pan.x);
  expect(seen).toEqual(['P.0', 'HP0', 'HH5', 'XH0', '.R0']);
});

test('a trigger that trembles around the press point asks to join once, and presses nothing', () => {
  const source = manual();
  const asked = [];
  const { actions, tick } = createInput({ fire: button(['PadLeftTrigger']) }, { source });
  joinOnPress(source, { controls: ['PadLeftTrigger'], players: [], create: () => void asked.push('left') });
  joinOnPress(source, {
    controls: ['PadRightTrigger'],
    players: [],
    create: () => asked.push('right') && { devices: [] },
  });
  for (const value of [0.51, 0.49, 0.52, 0.48, 0.5, 0.4, 0.6]) {
    for (const control of ['PadLeftTrigger', 'PadRightTrigger']) source.set(control, value);
  }
  expect([asked, tick() && letter(actions.fire), tick() && letter(actions.fire)]).toEqual([
    ['left', 'right'],
    'P',
    'H',
  ]);
});

test.each([
  [() => createSource({}), 'source options.attach: undefined'],
  [({ sink }) => sink.connect({ kind: 'piano' }), 'device.kind: "piano"'],
  [({ sink }) => sink.set({ kind: 'pad' }, 'Space', 1), 'is not from sink.connect()'],
  [({ set }) => set('Spacebar', 1), 'Did you mean "Space"?'],
  [({ set }) => set('volume:+', 1), 'Bad control: "volume:+"'],
  [({ set }) => set('MouseMove', 1), 'Bad control: "MouseMove"'],
  [({ set }) => set('Space', Number.NaN), 'Bad value: NaN'],
  [({ set }) => set('Space', 1, '5'), 'Bad time: "5"'],
  [({ sink, device }) => sink.move(device, 'Space', 1, 1), 'Bad control: "Space"'],
  [({ sink, device }) => sink.finger(device, -1), 'Bad finger: -1'],
])('a mistake is refused with its cause, and changes nothing (%#)', (mistake, message) => {
  const made = piano(one);
  const error = thrownBy(() => mistake(made));
  expect(error).toBeInstanceOf(TickwiseError);
  expect(error.message).toContain(message);
  made.set('Space', 1);
  expect(made.next(made.jump)).toBe('P');
});
