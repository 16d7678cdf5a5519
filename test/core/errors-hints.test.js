import { button, createInput, createLoop, manual, TickwiseError, WASD } from 'tickwise';
import { run } from 'tickwise/dom';
import { describe, expect, test } from 'vitest';
import { thrownBy } from '../support/thrown.js';

const source = manual();
const live = () => createInput({ jump: button(['Space']) }, { source: manual() });
const tick = () => {};

describe('a refused value', () => {
  const refused = (value) => thrownBy(() => button([], { toggle: value }));
  const cycle = { name: 'a' };
  cycle.self = cycle;
  const nested = [];
  nested.push(nested);
  const revoked = Proxy.revocable({}, {});
  revoked.revoke();
  class HTMLCanvasElement {
    parentNode = this;
  }

  test.each(
    [
      ['{up:["KeyW"],down:["KeyS"],left:["KeyA"],right:["KeyD"]}', WASD],
      ['{name:"a",self:{name:"a",self:{…}}}', cycle],
      ['[[[…]]]', nested],
      ['{a:1}', Object.assign(Object.create(null), { a: 1 })],
      ['{a:1,toString:null}', { a: 1, toString: null }],
      ['[NaN,Infinity,undefined,5n]', [NaN, Infinity, undefined, 5n]],
      ['[Symbol(a)]', [Symbol('a')]],
      ['Symbol(b)', Symbol('b')],
      ['a function', button],
      ['HTMLCanvasElement {…}', new HTMLCanvasElement()],
      ['Set {…}', new Set([1])],
      ['Uint8Array {…}', new Uint8Array(1e7)],
      ['[0,0,0,0,0,0,0,0,…]', Array(1e6).fill(0)],
      [`"${'x'.repeat(80)}…"`, 'x'.repeat(1e7)],
      ['"\\u001b[31m\\n"', '\x1b[31m\n'],
    ].map(([shown, value]) => [shown, () => value]),
  )('is shown as %s', (shown, value) => {
    const error = refused(value());
    expect(error.message).toBe(`Bad button options.toggle: ${shown} is not of type boolean.`);
    expect(error.value === value()).toBe(true);
  });

  test('is refused briefly by every kind of check, even if it cannot be read', () => {
    const unreadable = Object.defineProperty({}, 'a', { enumerable: true, get: () => JSON.parse('') });
    const wide = Object.fromEntries(Array.from({ length: 1e4 }, (_, index) => [`key${index}`.repeat(50), cycle]));
    for (const value of [unreadable, revoked.proxy, wide, cycle, Object.create(null), Symbol(), live()]) {
      for (const mistake of [
        () => button([], { toggle: value }),
        () => button([], { maxWaiting: value }),
        () => createLoop([], { tick, timing: value }),
      ]) {
        const error = thrownBy(mistake);
        expect([error.name, error.nearest, error.message.length < 200]).toEqual(['TickwiseError', undefined, true]);
      }
    }
  });
});

test.each([
  ['LeftShift', 'ShiftLeft'],
  ['Key1', 'Digit1'],
  ['KeyUp', 'ArrowUp'],
  ['KeySpace', 'Space'],
  ['Del', 'Delete'],
  ['Backsapce', 'Backspace'],
  ['Jump', undefined],
  ['banana', undefined],
  ['LeftClick', undefined],
  ['Return', undefined],
  ['PadA', undefined],
  ['', undefined],
])('for the control %j the suggestion is %s', (control, nearest) => {
  const error = thrownBy(() => button([control]));
  expect([error.name, error.nearest, error.message.includes('Did you mean')]).toEqual([
    'TickwiseError',
    nearest,
    !!nearest,
  ]);
});

describe.each([
  ['createInput', (tickRate) => createInput({}, { source, tickRate })],
  ['createLoop', (tickRate) => createLoop([], { tick, tickRate })],
  ['run', (tickRate) => run([], { tick, tickRate })],
])('%s', (_, create) => {
  test.each([
    ['60', 60],
    ['59.94', 59.94],
    [5000, 1000],
    ['fast', undefined],
    ['', undefined],
    [NaN, undefined],
    [true, undefined],
    [{}, undefined],
  ])('answers a tickRate of %o with %s', (tickRate, nearest) => {
    const error = thrownBy(() => create(tickRate));
    expect(error).toBeInstanceOf(TickwiseError);
    expect(error.nearest).toBe(nearest);
  });
});

test.each([
  [
    'Bad key in run options: "update" is not one of ["tick","timing","tickRate","render"].',
    () => run(live(), { update: tick }),
  ],
  [
    'Bad key in loop options: "update" is not one of ["tick","timing","tickRate"].',
    () => createLoop(live(), { update: tick }),
  ],
  [
    'Bad key in run options: "draw" is not one of ["tick","timing","tickRate","render"].',
    () => run(live(), { tick, draw: tick }),
  ],
  [
    'Bad key in loop options: "onTick" is not one of ["tick","timing","tickRate"]. Did you mean "tick"?',
    () => createLoop(live(), { onTick: tick }),
  ],
  [
    'Bad key in loop options: "rate" is not one of ["tick","timing","tickRate"]. Did you mean "tickRate"?',
    () => createLoop([], { tick, rate: 30 }),
  ],
  ['Bad run options: a function is not of type object.', () => run(live(), tick)],
  [
    'Bad loop options.timing: "fixed" is not one of ["eager","exact"].',
    () => createLoop([], { tick, timing: 'fixed' }),
  ],
  [
    "Bad tickRate: 120 is not the input's, which is 60. Give it to createInput(), not to the loop.",
    () => run(live(), { tick, tickRate: 120 }),
  ],
])('%s', (message, mistake) => {
  expect(thrownBy(mistake).message).toBe(message);
});

test('with nothing to suggest, the choices are listed', () => {
  const error = thrownBy(() => button([], { cooldown: 100 }));
  expect(error.nearest).toBeUndefined();
  expect(error.message).toMatch(/"cooldown" is not one of \[.*"buffer".*\]\.$/);
});
