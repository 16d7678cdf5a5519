import fc from 'fast-check';
import { ARROWS, axis, button, configure, createInput, manual, stick, TickwiseError } from 'tickwise';
import { trace } from 'tickwise/inspector';
import { describe, expect, test } from 'vitest';

function setUp(actions, inputOptions, traceOptions) {
  const source = manual();
  const input = createInput(actions, { source, ...inputOptions });
  const traced = trace(input, traceOptions);
  function tap(...controls) {
    for (const control of controls) {
      source.press(control);
      source.release(control);
    }
  }
  function tick(times = 1) {
    for (let i = 0; i < times; i++) input.tick();
  }
  return { source, input, traced, tap, tick, fates: () => traced.presses.map((press) => press.fate) };
}

const jump = button(['Space', 'PadSouth']);
const walk = (opposing) => axis([{ negative: ['KeyA'], positive: ['KeyD'] }, 'PadLeftX'], { opposing });

describe('a press that arrives', () => {
  test('waits, and is then delivered on a numbered tick', () => {
    const { traced, tap, tick, fates } = setUp({ jump });
    tick(2);
    tap('Space', 'PadSouth', 'Space');
    expect(fates()).toEqual(['waiting', 'waiting', 'waiting']);
    tick();
    expect(fates()).toEqual(['delivered', 'waiting', 'waiting']);
    tick(2);
    expect(traced.presses).toMatchObject([
      { control: 'Space', device: { kind: 'keyboard' }, action: 'jump', tick: 2 },
      { control: 'PadSouth', device: { kind: 'pad' }, action: 'jump', tick: 3 },
      { control: 'Space', action: 'jump', tick: 4 },
    ]);
    expect(traced.ticks).toBe(5);
  });

  test('has a delay from its stamp to its tick, and none without a stamp', () => {
    let time = 0;
    const { source, input, traced, tap, fates } = setUp({ jump }, {}, { now: () => time });
    source.press('Space', 20);
    time = 25;
    input.tick(16);
    expect(fates()).toEqual(['waiting']);
    time = 41;
    input.tick(32);
    tap('PadSouth');
    input.tick();
    expect(traced.presses.map((press) => press.delay)).toEqual([21, undefined]);
  });

  test('has one outcome for each action, and one for several bindings of one action', () => {
    const left = { control: 'Touch', region: [0, 0, 0.5, 1] };
    const right = { control: 'Touch', region: [0.5, 0, 0.5, 1] };
    const { traced, tap, tick } = setUp({ a: button([right]), b: button([right, left, 'Touch']) });
    tap('Touch');
    tick();
    expect(traced.presses).toMatchObject([{ fate: 'delivered', action: 'b' }]);
    expect(traced.presses[0].outcomes).toEqual([
      { fate: 'delivered', action: 'b', tick: 0 },
      { fate: 'outside', action: 'a' },
    ]);
  });

  test('waits its turn in a shared queue', () => {
    const turn = (key) => button([key], { queue: 'turn' });
    const { traced, tap, tick } = setUp({ up: turn('KeyW'), left: turn('KeyA') });
    tap('KeyW', 'KeyA');
    tick(2);
    expect(traced.presses).toMatchObject([
      { action: 'up', tick: 0 },
      { action: 'left', tick: 1 },
    ]);
  });

  test('switches a toggle on and then off', () => {
    const { tap, tick, fates } = setUp({ crouch: button(['KeyC'], { toggle: true }) });
    tap('KeyC', 'KeyC', 'KeyC');
    tick(2);
    expect(fates()).toEqual(['delivered', 'toggled', 'delivered']);
  });

  test('of an analog control counts once however it trembles, on an axis or a stick', () => {
    const menu = button(['PadRightStickUp'], { context: 'menu' });
    const { source, traced, tick } = setUp({ walk: walk(), aim: stick(['PadRightStick']), menu }, { contexts: [] });
    for (const value of [-0.3, -0.6, -0.45, -0.7, 0.8]) source.set('PadLeftX', value);
    tick(2);
    source.set('PadRightY', -1);
    source.move('MouseMove', 5, 5);
    tick();
    expect(traced.presses).toMatchObject([
      { control: 'PadLeftStickLeft', direction: 'negative' },
      { control: 'PadLeftStickRight', direction: 'positive', fate: 'delivered' },
      { control: 'PadRightStickUp', direction: 'up', fate: 'delivered' },
    ]);
  });
});

describe('a press that does not', () => {
  test('is unbound, or only part of a chord', () => {
    const { traced, tap, tick } = setUp({ save: button(['Control+KeyS']) });
    tap('KeyQ', 'ControlLeft', 'KeyS');
    tick();
    expect(traced.presses).toMatchObject([
      { control: 'KeyQ', fate: 'unbound' },
      { control: 'ControlLeft', fate: 'modifier', by: 'Control+KeyS' },
      { control: 'KeyS', fate: 'incomplete', action: 'save', by: 'Control+KeyS' },
    ]);
  });

  test('is outmatched by the longest chord', () => {
    const actions = { down: button(['KeyS']), save: button(['Control+KeyS']), as: button(['Control+Shift+KeyS']) };
    const { source, traced, tick } = setUp(actions);
    for (const key of ['ControlLeft', 'ShiftRight', 'KeyS']) source.press(key);
    tick();
    expect(traced.presses[2].outcomes).toEqual([
      { fate: 'delivered', action: 'as', tick: 0 },
      { fate: 'outmatched', action: 'down', by: 'Control+Shift+KeyS' },
      { fate: 'outmatched', action: 'save', by: 'Control+Shift+KeyS' },
    ]);
  });

  test('is hidden by a later context, or its own is not active when a tick takes it', () => {
    const actions = { jump: button(['Space'], { context: 'play' }), brake: button(['Space'], { context: 'car' }) };
    const { input, traced, tap, tick } = setUp(actions, { contexts: ['play', 'car'] });
    tap('Space');
    tick();
    tap('Space');
    input.setContexts(['play']);
    tick();
    expect(traced.presses.map((press) => press.outcomes[1])).toEqual([
      { fate: 'hidden', action: 'jump', by: 'car' },
      { fate: 'inactive', action: 'brake', by: 'car' },
    ]);
  });

  test.each([
    ['last', ['delivered', 'delivered']],
    ['first', ['delivered', 'opposed']],
    ['neutral', ['delivered', 'opposed']],
    ['positive', ['delivered', 'opposed']],
    ['negative', ['delivered', 'delivered']],
  ])('meets the opposite direction under %s', (opposing, expected) => {
    const { source, tick, fates } = setUp({ walk: walk(opposing), move: stick([ARROWS], { opposing }) });
    for (const key of ['KeyD', 'KeyA', 'ArrowDown', 'ArrowUp']) {
      source.press(key);
      tick();
    }
    expect(fates()).toEqual([...expected, ...expected]);
  });

  test('waits for a tick of its own after the opposite one, and a tilt loses to a key', () => {
    const { source, traced, tick } = setUp({ walk: walk() });
    source.press('KeyD');
    source.press('KeyA');
    tick();
    source.release('KeyA');
    source.set('PadLeftX', -1);
    tick();
    expect(traced.presses.slice(1)).toMatchObject([
      { fate: 'delivered', direction: 'negative', tick: 1 },
      { fate: 'opposed', control: 'PadLeftStickLeft' },
    ]);
  });

  test('is made in a pause, or still waits when one begins', () => {
    const { input, tap, tick, fates } = setUp({ jump });
    tap('Space', 'Space');
    tick();
    tap('Space');
    input.pause();
    tap('Space');
    expect(fates()).toEqual(['delivered', 'paused', 'paused', 'paused']);
    input.resume();
    tap('Space');
    tick(3);
    expect(fates()).toEqual(['delivered', 'paused', 'paused', 'paused', 'delivered']);
  });

  test('is dropped by a full queue or a rebind, and lost with its context', () => {
    const { input, traced, tap, tick } = setUp({ jump: button(['Space'], { context: 'play', maxWaiting: 2 }) });
    tap('Space', 'Space', 'Space');
    tick();
    input.rebind('jump', ['KeyJ']);
    tap('KeyJ', 'KeyJ');
    tick();
    input.setContexts([]);
    expect(traced.presses.map(({ fate, by }) => [fate, by])).toEqual([
      ['delivered', undefined],
      ['dropped', 'rebind'],
      ['dropped', 'maxWaiting'],
      ['delivered', undefined],
      ['inactive', 'play'],
    ]);
  });

  test("comes from another player's device", () => {
    const { source, input, tap, tick, fates } = setUp({ jump });
    input.setDevices(source.devices.filter((device) => device.kind === 'pad'));
    tap('Space', 'PadSouth');
    tick();
    expect(fates()).toEqual(['foreign', 'delivered']);
  });
});

describe('a trace', () => {
  test('that begins late is not misled by what waits or is held', () => {
    const { source, input, tap, tick } = setUp({ jump, fire: button(['PadLeftTrigger']) });
    tap('Space', 'Space', 'Space');
    source.set('PadLeftTrigger', 0.8);
    tick();
    source.press('Space');
    const late = trace(input);
    source.set('PadLeftTrigger', 0.9);
    tick(3);
    expect(late.presses).toMatchObject([{ control: 'Space', fate: 'delivered', tick: 2 }]);
  });

  test('keeps only the latest presses, and stops without stopping another', () => {
    const { input, traced, tap, tick } = setUp({ jump }, {}, { limit: 3 });
    const other = trace(input);
    for (let i = 0; i < 10; i++) {
      tap('Space');
      tick();
    }
    traced.stop();
    traced.stop();
    tap('Space');
    tick();
    expect(traced.presses.map((press) => press.tick)).toEqual([7, 8, 9]);
    expect(other.presses).toHaveLength(11);
  });

  test('refuses what is no input, and a bad option', () => {
    expect(() => trace({})).toThrow(TickwiseError);
    expect(() => setUp({ jump }, {}, { limt: 3 })).toThrow('Did you mean "limit"?');
  });

  test('agrees with what the game read, and changes none of it, whatever happens', () => {
    const actions = {
      a: button(['KeyA', 'KeyB', 'WheelUp'], { context: 'low', maxWaiting: 2 }),
      b: button(['KeyB', 'Shift+KeyA'], { context: 'high', queue: 'turn' }),
      c: button(['KeyC', 'PadLeftStickLeft'], { queue: 'turn' }),
    };
    const control = fc.constantFrom('KeyA', 'KeyB', 'KeyC', 'ShiftLeft', 'WheelUp', 'PadLeftStickLeft');
    const move = fc.oneof(
      { weight: 8, arbitrary: fc.tuple(fc.constantFrom('tap', 'tap', 'press', 'release'), control) },
      { weight: 3, arbitrary: fc.constant(['tick']) },
      fc.tuple(fc.constantFrom('pause', 'resume', 'resume', 'rebind', 'cancel', 'toggle')),
      fc.tuple(fc.constant('contexts'), fc.shuffledSubarray(['low', 'high'])),
    );
    const agrees = (moves) => {
      const { source, input, traced, tap } = setUp(actions);
      const twin = createInput(actions, { source });
      const both = (change) => [input, twin].map(change);
      const read = [];
      const does = {
        ...source,
        tap,
        tick() {
          const [snapshot, untraced] = both((each) => each.tick().join());
          expect(snapshot).toBe(untraced);
          for (const name in actions) if (input.actions[name].pressed) read.push(`${name} ${traced.ticks - 1}`);
        },
        pause: () => both((each) => each.pause()),
        resume: () => both((each) => each.resume()),
        rebind: () => both((each) => each.rebind('a', actions.a.bindings)),
        toggle: () => both((each) => configure(each, 'c', { toggle: true })),
        contexts: (names) => both((each) => each.setContexts(names)),
      };
      for (const [name, argument] of moves) does[name](argument);
      for (const _ of [...moves, ...moves]) does.tick();

      const outcomes = traced.presses.flatMap((press) => press.outcomes);
      const delivered = outcomes.filter(({ fate }) => fate === 'delivered');
      expect(delivered.map(({ action, tick }) => `${action} ${tick}`).sort()).toEqual(read.sort());
      expect(outcomes.filter(({ by }) => by === 'maxWaiting')).toHaveLength(input.dropped);
      expect(outcomes.filter(({ fate }) => fate === 'waiting')).toEqual([]);
    };
    fc.assert(fc.property(fc.array(move, { maxLength: 60, size: 'max' }), agrees), { seed: 7, numRuns: 400 });
  });
});
