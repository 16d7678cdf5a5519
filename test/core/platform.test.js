// What the core offers the other entry points: a source's hub, and observers.
import { button, configure, createInput, createReader, keyboard, manual, motion, pointer } from 'tickwise';
import { expect, test } from 'vitest';
import { mapperOf } from '../../src/core/input/input.js';
import { INTERNALS } from '../../src/core/internals.js';
import { observe } from '../../src/core/reader/reader.js';
import { CANCELLED, CHANGED, createHub, hubOf, MOVED, WITHHELD } from '../../src/core/source/hub.js';
import { createWheel } from '../../src/core/source/wheel.js';
import { letter, rig } from './timeline.js';

const one = { jump: button(['Space', 'PadSouth']) };

function platform(definitions, attach) {
  const hub = createHub(attach);
  const device = { kind: 'keyboard', name: 'test', connected: true };
  const source = { devices: [device], [INTERNALS]: hub };
  const input = createInput(definitions, { source });
  return { hub, device, source, input, ...input.actions, control: (name) => hub.get(device, name) };
}

test('a source attaches for its first input and detaches after its last', () => {
  const log = [];
  const { source, input } = platform(one, () => log.push('attach') && (() => log.push('detach')));
  const second = createInput(one, { source });
  input.dispose();
  log.push('one left');
  second.dispose();
  second.dispose();
  createInput(one, { source });
  expect(log).toEqual(['attach', 'one left', 'detach', 'attach']);
});

test('each tick polls once, and what a poll finds at a resume is not pressed', () => {
  const { hub, input, jump, control } = platform(one);
  const levels = [0, 1, 0, 1, 1];
  hub.poll = () => hub.set(control('PadSouth'), levels.shift());
  const seen = [input.tick() && letter(jump), input.tick() && letter(jump)];
  input.pause();
  input.resume();
  expect([...seen, input.tick() && letter(jump), levels]).toEqual(['.', 'P', 'X', []]);
});

test('only what is bound and active is claimed, and a shortcut only by its chord', () => {
  const { hub, input, control } = platform({
    back: button(['KeyS', 'KeyR', 'Shift+KeyT'], { context: 'play' }),
    save: button(['Control+KeyS', 'MetaLeft+KeyO']),
    quiet: button(['KeyQ'], { preventDefault: false }),
    pick: button(['Enter'], { context: 'menu' }),
  });
  const keys = ['KeyS', 'KeyR', 'KeyT', 'KeyO', 'KeyQ', 'Enter', 'KeyZ'];
  const claimed = (shortcut) => keys.filter((key) => hub.claims(control(key), shortcut)).join(' ');
  const bound = () => hub.listeners.flatMap((listener) => listener.bound()).join(' ');
  expect([claimed(), claimed(true), bound()]).toEqual(['KeyS KeyR', '', 'KeyS KeyR KeyT KeyS KeyO']);
  for (const modifier of ['ControlRight', 'MetaLeft', 'ShiftLeft']) hub.set(control(modifier), 1);
  expect(claimed(true)).toBe('KeyS KeyO');
  input.setContexts(['menu']);
  expect(claimed()).toBe('KeyS KeyO Enter');
  input.pause();
  expect([claimed(), bound()]).toEqual(['', '']);
});

test('keyboard() claims only Space and the arrows', () => {
  const { hub, control } = platform(keyboard());
  const keys = ['Space', 'ArrowLeft', 'Tab', 'F5', 'Backspace', 'KeyA'];
  expect(keys.filter((key) => hub.claims(control(key)))).toEqual(['Space', 'ArrowLeft']);
});

test('a platform hears when what is bound may have changed', () => {
  const { hub, source, input } = platform(one);
  let calls = 0;
  hub.rebound = () => calls++;
  const heard = (act) => {
    calls = 0;
    act();
    return calls > 0;
  };
  const quiet = { hear() {} };
  const acts = [
    () => input.rebind('jump', []),
    () => hub.listen(quiet),
    hub.listen(quiet),
    () => createInput(one, { source }),
  ];
  expect([...acts, input.tick].map(heard)).toEqual([true, true, true, true, false]);
});

test('a listener in front can keep an event, and its claim, from the inputs', () => {
  const { hub, input, jump, control } = platform(one);
  const [space, south] = [control('Space'), control('PadSouth')];
  const stop = hub.listen({ hear: (heard) => heard === space, hides: (heard) => heard === space }, true);
  hub.listen({ hear: () => true });
  const press = (it) => hub.tap(it) ?? (input.tick() && `${letter(jump)} ${hub.claims(it)}`);
  const seen = [press(space), press(south)];
  stop();
  expect([...seen, press(space)]).toEqual(['. false', 'T true', 'T true']);
});

test('a withheld press reaches no action, and a cancel reaches only its device', () => {
  const { hub, device, input, jump, control } = platform(one);
  const seen = [
    () => hub.emit(Object.assign(control('Space'), { value: 1 }), WITHHELD),
    () => hub.set(control('PadSouth'), 1),
    () => hub.cancel({ ...device }),
    () => hub.cancel(device),
  ].map((act) => act() ?? (input.tick() && letter(jump)));
  expect(seen.join('')).toBe('.PHX');
});

test('the wheel says whether a turn is claimed, and presses where the pointer is', () => {
  const turn = (action, dx, dy) => {
    const { hub, device, input, it } = platform({ it: action });
    const wheel = createWheel(hub, device);
    Object.assign(wheel.motion, { dx, dy, x: 0.75, y: 0.75 });
    return `${wheel.turn()} ${input.tick() && it.pressed}`;
  };
  const corner = { control: 'WheelLeft', region: [0.5, 0.5, 0.5, 0.5] };
  expect([
    turn(button(['WheelUp']), 0, -0.1),
    turn(button(['WheelUp']), 1, 1),
    turn(button(['WheelDown']), 1, 0),
  ]).toEqual(['true false', 'false false', 'false false']);
  expect([turn(button([corner]), -1, 0), turn(motion(['Wheel']), 0, 1)]).toEqual(['true true', 'true undefined']);
});

test('diagnostics hear each routed event, but not the moves that nothing binds', () => {
  const routed = (definitions) => {
    const { input, press, cancel, point, tick } = rig(definitions);
    const log = [];
    mapperOf(input).routed = ({ control }, change) => log.push([control.name, change]);
    press('KeyZ');
    point(1, 1);
    cancel('KeyZ');
    mapperOf(input).events.peek(({ control }, change, numbers, at) =>
      log.push([control.name, change, numbers[at + 2]]),
    );
    tick();
    return log;
  };
  expect(routed(one)).toEqual([
    ['KeyZ', CHANGED, 1],
    ['KeyZ', CANCELLED, 0],
    ['KeyZ', CHANGED],
    ['KeyZ', CANCELLED],
  ]);
  expect(routed({ cursor: pointer() })).toContainEqual(['Pointer', MOVED]);
});

test('observers follow inputs and readers until they leave', () => {
  const log = [];
  const names = ['beforeTick', 'afterTick', 'changed', 'restored'];
  const observer = Object.fromEntries(
    names.map((name) => [name, (snapshot = []) => log.push(name + snapshot.join(''))]),
  );
  const source = manual();
  const [input, reader] = [createInput(one, { source }), createReader(one)];
  input.tick();
  const stops = [observe(input, {}), observe(input, observer), observe(reader, observer)];
  stops[0]();
  input.tick();
  input.pause();
  reader.apply(Uint8Array.of(1, 3));
  reader.restore(reader.save());
  configure(reader, 'jump', {});
  for (const stop of stops) stop();
  input.tick();
  expect(log.join(' ')).toBe('beforeTick afterTick10 changed beforeTick afterTick13 restored changed');
  expect(hubOf(source).listeners).toHaveLength(1);
});
