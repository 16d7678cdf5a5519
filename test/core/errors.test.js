import * as tickwise from 'tickwise';
import { expect, test } from 'vitest';
import { thrownBy } from '../support/thrown.js';
import { EVERYTHING } from './everything.js';
import { letter, rig } from './timeline.js';

const { axis, button, bytes, combos, configure, createInput, createLoop, createReader, createWriter } = tickwise;
const { gesture, manual, motion, pendingMotion, pointer, stick, TickwiseError, WASD } = tickwise;
const source = manual();
const one = { jump: button(['Space']) };
const live = () => createInput(EVERYTHING, { source: manual() });
const fighter = (moves, options) => createReader({ ...one, walk: stick([]), special: combos(moves, options) });
const tick = () => {};
function held() {
  const { press, tick, jump } = rig(one);
  press('Space');
  tick();
  return jump;
}

test.each([
  ['Spacebar', 'Space'],
  [' ', 'Space'],
  ['a', 'KeyA'],
  ['1', 'Digit1'],
  ['Up', 'ArrowUp'],
  ['Esc', 'Escape'],
  ['enter', 'Enter'],
  ['Shift', 'ShiftLeft'],
  ['MouseLetf', 'MouseLeft'],
  ['PdaSouth', 'PadSouth'],
  ['WheelDwon', 'WheelDown'],
])('the control %j is refused, and %s is offered', (value, nearest) => {
  const error = thrownBy(() => button([value]));
  expect(error).toBeInstanceOf(TickwiseError);
  expect(error).toMatchObject({ name: 'TickwiseError', code: 'invalid', value, nearest });
  expect(error.message).toBe(`Bad control: "${value}" is not known. Did you mean "${nearest}"?`);
});

const MISTAKES = [
  [() => button(['Ctrl+KeyS']), 'Bad control: "Ctrl" is not known. Did you mean "Control"?'],
  [() => button('Space'), 'Bad button bindings: "Space" is not a list.'],
  [() => button([null]), 'Bad binding: null is not of type object.'],
  [() => button([{}]), 'Bad binding.control: undefined is not of type string.'],
  [() => button([{ control: 'Touch', regoin: [] }]), 'Did you mean "region"?'],
  [() => button([{ control: 'Touch', region: [0, 0, 1] }]), 'binding.region: [0,0,1] is not [x, y, width, height].'],
  [() => button([{ control: 'Touch', region: 'left' }]), 'binding.region: "left" is not a list'],
  [() => button([{ control: 'Touch', region: [0, 0, 50, 1] }]), '50 is not a number from 0 to 1. Did you mean 1?'],
  [() => button([], { bufer: 1 }), 'Bad key in button options: "bufer" is not known. Did you mean "buffer"?'],
  [() => button([], { buffer: '100' }), 'Bad button options.buffer: "100" is not a number'],
  [() => button([], { buffer: null }), 'buffer: null is not a number'],
  [() => button([], { buffer: {} }), 'buffer.ticks: undefined is not a number'],
  [() => button([], { repeat: { delay: -1, interval: 1 } }), 'repeat.delay: -1 is not a number from 0 to 3600000'],
  [() => button([], { repeat: { delay: 1 } }), 'repeat.interval: undefined'],
  [() => button([], { repeat: { interval: 1 } }), 'repeat.delay: undefined'],
  [() => button([], { toggle: 1 }), 'toggle: 1 is not of type boolean.'],
  [() => button([], { maxWaiting: 1.6 }), '1.6 is not a whole number from 1 to 4096. Did you mean 2?'],
  [() => button([], { context: 1 }), 'context: 1 is not of type string'],
  [() => gesture([], { hold: Number.NaN }), 'Bad gesture options.hold: NaN'],
  [() => axis(['PadLeftStick']), 'Bad axis control: "PadLeftStick"'],
  [() => axis([{ negative: 'KeyA' }]), 'Bad binding.negative: "KeyA" is not a list'],
  [
    () => axis([], { opposing: 'lsat' }),
    'is not one of ["last","first","neutral","positive","negative"]. Did you mean "last"?',
  ],
  [() => axis([], { deadZone: 1 }), 'Bad axis options.deadZone: 1'],
  [() => stick(['PadLeftX']), 'Bad stick control: "PadLeftX"'],
  [() => stick([], { snap: '8' }), 'snap: "8" is not one of [0,4,8]. Did you mean 8?'],
  [() => stick([], { deadZoneShape: 'round' }), '["radial","axial"]'],
  [() => motion(['Mouse']), 'Bad motion control: "Mouse"'],
  [() => motion([{}]), 'binding.control: undefined'],
  [() => bytes(0), 'Bad length for bytes(): 0 is not a whole number from 1 to 4096. Did you mean 1?'],
  [() => bytes(1.5), '1.5 is not a whole number'],
  [() => combos(null), 'Bad moves: null'],
  [() => combos({ a: 'up' }), 'Bad move "a": "up" is not a list'],
  [() => combos({ a: [] }), 'Bad number of steps in "a": 0'],
  [() => combos({ a: [1] }), 'Bad step of "a": 1'],
  [() => combos({}, { strays: 0.5 }), 'Bad combos options.strays: 0.5'],
  [
    () => fighter({ a: ['jmup'] }, { directions: 'walk' }),
    'Bad step of "a": "jmup" is not known. Did you mean "jump"?',
  ],
  [() => fighter({ a: ['dwon+jump'] }, { directions: 'walk' }), 'Did you mean "down"?'],
  [() => fighter({ a: ['down+up'] }, { directions: 'walk' }), '"up" is not one of ["jump"]'],
  [() => fighter({ a: ['up'] }), 'Bad step of "a" (no `directions` option is given): "up"'],
  [() => fighter({}, { directions: 'jump' }), 'Bad stick or axis for "special": "jump" is not one of ["walk"]'],
  [() => createInput(one), 'Bad input options: undefined'],
  [() => createInput(one, {}), 'Bad source: undefined is not from browser()'],
  [() => createInput(null, { source }), 'Bad actions: null'],
  [() => createInput({ jump: ['Space'] }, { source }), 'Bad action "jump": ["Space"] is not from button()'],
  [() => createInput({ jump: undefined }, { source }), 'Bad action "jump": undefined'],
  [() => createInput(one, { source, tickRate: 0 }), 'Bad tickRate: 0 is not a number from 1 to 1000. Did you mean 1?'],
  [() => createInput(one, { source, tickRate: Number.NaN }), 'Bad tickRate: NaN'],
  [() => createInput(one, { source, tickrate: 60 }), 'Did you mean "tickRate"?'],
  [() => createInput(EVERYTHING, { source, contexts: ['meun'] }), 'Bad context: "meun"'],
  [() => createReader(one, { rate: 60 }), 'Bad key in reader options: "rate"'],
  [() => live().setContexts('menu'), 'Bad contexts: "menu" is not a list'],
  [() => live().setDevices(source.devices[0]), 'Bad devices:'],
  [() => live().rebind('jmup', []), 'Bad action: "jmup" is not known. Did you mean "jump"?'],
  [() => live().rebind('cursor', ['Space']), 'Bad pointer bindings: ["Space"] is not empty.'],
  [() => live().write('jump', [1]), 'Bad action to write: "jump" is not made by bytes().'],
  [() => live().write('aim', 5), 'Bad data: 5'],
  [() => live().write('aim', [1]), 'Bad data length: 1 is not that of "aim". Did you mean 3?'],
  [() => held().cutCharge(-1), 'Bad wait: -1'],
  [() => configure(live(), 'jump', { subTick: false }), 'Bad key in settings of "jump": "subTick"'],
  [() => pendingMotion(live(), 'walk'), 'Bad action: "walk" is not made by motion().'],
  [
    () => createReader(one).apply(new Uint8Array(3)),
    'Bad snapshot length: 3 is not right for these actions. Did you mean 2?',
  ],
  [() => createReader(one).apply([1, 0]), 'Bad snapshot: [1,0] is not a Uint8Array.'],
  [() => createReader(one).apply(new Uint16Array(2)), 'is not a Uint8Array'],
  [() => createReader(one).save(new Uint8Array(2)), 'Bad save length: 2'],
  [() => createReader(one).restore(), 'Bad save: undefined'],
  [() => createReader(one).restore(new Uint8Array(3)), 'Bad save length: 3'],
  [
    () => createReader(one).restore(Uint8Array.of(2, 0, 0, 0)),
    'Bad save version: 2 is not one that this release reads',
  ],
  [
    () => createReader(one).restore(createReader({ duck: one.jump }).save()),
    'Bad save: "its layout" is not that of these',
  ],
  [() => createWriter(one).write({ jump: 1 }), 'Bad values.jump: 1 is not one of [true,false,"tap","cancel"]'],
  [() => createWriter(EVERYTHING).write({ steer: 2 }), 'values.steer: 2 is not a number from -1 to 1'],
  [() => createWriter(EVERYTHING).write({ cursor: { x: -1 } }), 'values.cursor.x: -1'],
  [() => createWriter(EVERYTHING).write({ aim: null }), 'values.aim length: undefined is not right for this action'],
  [() => createLoop(live(), {}), 'Bad loop options.tick: undefined is not of type function'],
  [() => createLoop(live(), { tick, timing: 'lazy' }), '["eager","exact"]'],
  [() => createLoop(undefined, { tick }), 'Bad input: undefined is not an input'],
  [() => createLoop(live(), { tick }).frame(), 'Bad frame time: undefined is not a finite number'],
  [
    () => createLoop([live(), rig(one, { tickRate: 30 }).input], { tick }).frame(0),
    "Bad tickRate: 30 is not that of the loop's",
  ],
  [() => manual({ kind: 'gamepad' }), 'Bad device.kind: "gamepad"'],
  [() => manual({}), 'Bad device.kind: undefined'],
  [() => source.press('a'), 'Bad control: "a" is not known. Did you mean "KeyA"?'],
  [() => source.set('PadLeftX', Number.NaN), 'Bad value: NaN'],
  [() => source.move('MouseLeft', 1, 1), 'Bad control: "MouseLeft"'],
  [() => source.move('MouseMove', Infinity, 1), 'Bad dx: Infinity'],
  [() => source.move('MouseMove', 1), 'Bad dy: undefined'],
  [() => source.point('1', 1), 'Bad x: "1"'],
  [() => source.point(1), 'Bad y: undefined'],
];

test.each(MISTAKES.map(([mistake, message]) => [message, mistake]))('%s', (message, mistake) => {
  const error = thrownBy(mistake);
  expect(error).toBeInstanceOf(TickwiseError);
  expect(error.message).toContain(message);
});

test('a refused call changes nothing', () => {
  const { input, press, tick, jump } = rig(EVERYTHING);
  press('Space');
  tick();
  const before = [input.fingerprint, input.contexts];
  thrownBy(() => input.rebind('jump', ['KeyJ', 'Spacebar']));
  thrownBy(() => input.setContexts(['menu', 'nowhere']));
  thrownBy(() => configure(input, 'jump', { buffer: 500, repeat: 1 }));
  tick();
  expect([letter(jump), input.fingerprint, input.contexts]).toEqual(['H', ...before]);
});

test.each([
  ['two keys as an axis', () => axis(['KeyA', 'KeyD']), /negative.*positive/],
  ['keys as a stick', () => stick(['KeyW', 'KeyA', 'KeyS', 'KeyD']), /up.*down|WASD/],
  ['a preset with no list around it', () => stick(WASD), /KeyW.* is not a list/],
  [
    'kinds of device in place of devices',
    () => createInput(one, { source, devices: ['keyboard'] }),
    /device.*"keyboard"/,
  ],
  ['kinds of device for setDevices', () => live().setDevices(['keyboard']), /device.*"keyboard"/],
  ['no sources', () => createInput(one, { source: [] }), /source/],
  ['bindings for a pointer', () => pointer(['MouseMove']), /pointer/],
  ['options for a pointer', () => pointer({ context: 'play' }), /pointer/],
])('%s is refused, with no hint that misleads', (_, mistake, message) => {
  const error = thrownBy(mistake);
  expect(error).toBeInstanceOf(TickwiseError);
  expect(error.message).toMatch(message);
  expect(error.message).not.toMatch(/Did you mean "Pad|\[object/);
});

test('what only looks like those mistakes works', () => {
  const pad = manual({ kind: 'pad' });
  // No device yet, and one of another source, are both states that a game passes through.
  const input = createInput({ ...one, cursor: pointer() }, { source: [pad], devices: [] });
  const seen = [[], source.devices, pad.devices, undefined].map((devices) => {
    input.setDevices(devices);
    pad.press('Space');
    pad.release('Space');
    input.tick();
    return letter(input.actions.jump);
  });
  expect(seen.join('')).toBe('..TT');
});
