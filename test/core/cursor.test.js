import {
  ARROWS,
  aim,
  button,
  configure,
  createInput,
  createReader,
  createSource,
  createWriter,
  cursor,
  drag,
  elapsed,
  manual,
  pointer,
  unboundActions,
} from 'tickwise';
import { getBindings, loadBindings, saveBindings } from 'tickwise/bindings';
import { trace } from 'tickwise/inspector';
import { loadRecording, monkey, play, record } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';

const near = (value) => expect.closeTo(value, 3);

function start(actions, options) {
  const source = manual();
  const input = createInput(actions, { source, ...options });
  const tick = (count = 1) => {
    for (let i = 0; i < count; i++) input.tick();
  };
  return { ...source, ...input.actions, input, tick };
}

describe('over', () => {
  test('it is false until a pointer is seen, off the element, and once the pointer is lost', () => {
    const { point, cancel, tick, at, input } = start({ at: cursor() });
    const steps = [() => {}, () => point(0, 0), () => point(1.25, 0.5), () => point(1, 1), cancel, () => point(1, 1)];
    expect(steps.map((step) => [step(), tick()] && `${at.over} ${at.x}`)).toEqual([
      'false 0.5',
      'true 0',
      'false 1',
      'true 1',
      'false 1',
      'true 1',
    ]);
    expect(unboundActions(input)).toEqual([]);
  });

  test('a finger is over up to the tick of its release', () => {
    const { finger, tick, at } = start({ at: cursor(), tap: button(['Touch']) });
    const { point, press, release } = finger(0);
    const steps = [() => [point(0.25, 0), press('Touch')], () => release('Touch'), () => {}];
    expect(steps.map((step) => [step(), tick()] && at.over)).toEqual([true, true, false]);
  });

  test('an input that is made later knows whether the mouse is there', () => {
    const source = manual();
    const look = () => {
      const input = createInput({ at: cursor() }, { source });
      return input.tick() && input.actions.at.over;
    };
    source.point(0.25, 0.25);
    expect(look()).toBe(true);
    source.cancel();
    expect(look()).toBe(false);
  });
});

describe('steering', () => {
  const STEERED = { at: cursor(['PadLeftStick', ARROWS], { speed: 0.5, aspect: 2, context: 'play' }), dt: elapsed() };

  test.each([30, 60, 144])('half a second goes equally far at %i Hz, by tick() and by update()', (rate) => {
    for (const step of [(input) => input.tick(), (input) => input.update(1000 / rate)]) {
      const { set, input, at } = start(STEERED, { tickRate: rate });
      set('PadLeftX', 1);
      for (let i = 0; i < rate / 2; i++) step(input);
      expect(at).toMatchObject({ x: near(0.75), y: 0.5, over: true, steered: true, directionX: 1, directionY: 0 });
    }
  });

  test('keys steer it, no faster on a diagonal, and it stops at the edge', () => {
    const { press, input, at } = start(STEERED);
    const tracer = trace(input);
    press('ArrowLeft');
    press('ArrowUp');
    input.update(200);
    expect([at.x, at.y]).toEqual([near(0.5 - 0.1 * Math.SQRT1_2), near(0.5 - 0.2 * Math.SQRT1_2)]);
    for (let i = 0; i < 12; i++) input.update(250);
    expect([at.x, at.y, at.over]).toEqual([0, 0, true]);
    expect(tracer.presses.filter(({ fate }) => fate === 'unbound')).toEqual([]);
  });

  test('a pause and a lost context stop it, and a stick that is still held goes on afterwards', () => {
    const { set, input, at } = start(STEERED);
    set('PadLeftX', 1);
    const steps = [input.pause, input.resume, () => input.setContexts([]), () => input.setContexts(['play'])];
    expect(steps.map((step) => [step(), input.update(250)] && at.x)).toEqual([0.5, 0.625, 0.625, 0.75]);
    configure(input, 'at', { speed: 0.5, sensitivity: 2, invertX: true });
    input.update(250);
    expect(at.x).toBe(0.5);
  });

  test('whichever moved last aims, and neither a drifting stick nor a bumped mouse counts', () => {
    const { set, point, press, tick, aim } = start({ aim: cursor(['PadRightStick'], { speed: 0 }) });
    const steps = [
      () => point(0.25, 0.25),
      () => set('PadRightX', 0.1),
      () => [set('PadRightX', -0.6), set('PadRightY', 0.8)],
      () => [set('PadRightX', 0), set('PadRightY', 0)],
      () => point(0.251, 0.25),
      () => point(0.5, 0.25),
      () => [set('PadRightY', -1), point(0.75, 0.25)],
      () => set('PadRightY', -0.9),
      () => press('MouseLeft'),
    ];
    const read = () => (aim.steered ? [aim.directionX, aim.directionY].map((part) => part.toFixed(1)).join() : aim.x);
    expect(steps.map((step) => [step(), tick()] && read())).toEqual([
      0.25,
      0.25,
      '-0.6,0.8',
      '-0.6,0.8',
      '-0.6,0.8',
      0.5,
      0.75,
      '0.0,-1.0',
      0.75,
    ]);
  });

  test('a pad drags, points and presses regions where the cursor is', () => {
    const { set, press, release, input, grab, where, right } = start({
      ...STEERED,
      where: pointer(),
      grab: drag(['MouseLeft', 'PadSouth']),
      right: button([{ control: 'PadEast', region: [0.7, 0, 0.3, 1] }]),
    });
    set('PadLeftX', 1);
    press('PadSouth');
    input.update(250);
    input.update(250);
    expect([grab.startX, grab.x, where.x]).toEqual([0.5, 0.75, 0.75]);
    release('PadSouth');
    press('PadEast');
    input.update(250);
    expect([grab.released, grab.x, where.x, right.pressed]).toEqual([true, 0.75, 0.75, true]);
  });

  test("two players' cursors are their own", () => {
    const pads = [manual({ kind: 'pad' }), manual({ kind: 'pad' })];
    const inputs = pads.map(({ devices }) => createInput(STEERED, { source: pads, devices }));
    pads[1].set('PadLeftX', -1);
    expect(inputs.map((input) => input.update(250) && input.actions.at.x)).toEqual([0.5, 0.375]);
  });
});

describe('with the other features', () => {
  const ACTIONS = { at: cursor(['PadLeftStick']), grab: drag(['PadSouth', 'Touch']), dt: elapsed() };
  const state = ({ at, grab }) => ({ at: { ...at }, grab: { ...grab } });

  function recordDrag() {
    const { set, press, input } = start(ACTIONS);
    const recorder = record(input);
    set('PadLeftX', -1);
    press('PadSouth');
    const states = [7, 33, 16, 69].map((ms) => input.update(ms) && state(input.actions));
    return { states, recording: loadRecording(recorder.save()) };
  }

  test('a recording replays, and a save rolls back', () => {
    const { states, recording } = recordDrag();
    const player = play(recording, ACTIONS);
    const reader = createReader(ACTIONS);
    for (const expected of states) {
      player.tick();
      reader.restore(player.readers[0].save());
      expect([state(player.actions), state(reader.actions)]).toEqual([expected, expected]);
    }
  });

  test.each([
    ['holds the button takes the drag over', true],
    ['does not has it cancelled', false],
  ])('after a hand-over the cursor goes on from the recording, and a player who %s', (_, holds) => {
    const player = play(recordDrag().recording, ACTIONS);
    while (player.tick());
    const { set, press, input, at, grab } = start(ACTIONS);
    if (holds) press('PadSouth');
    player.handOver(input);
    set('PadLeftY', 1);
    input.update(125);
    expect(at).toMatchObject({ x: near(0.4), y: near(0.6) });
    expect(grab).toMatchObject({ pressed: false, down: holds, cancelled: !holds, startX: 0.5 });
    expect([grab.x, grab.y]).toEqual([near(0.4), near(holds ? 0.6 : 0.5)]);
  });

  test('a writer places it, and it stays', () => {
    const [writer, reader] = [createWriter(ACTIONS), createReader(ACTIONS)];
    const { at } = reader.actions;
    const values = [{ x: 0.25, y: 1 }, undefined, { directionY: -1 }, { over: false, directionY: 0 }];
    expect(values.map((at) => reader.apply(writer.write({ at })) ?? Object.values(reader.actions.at).join())).toEqual([
      '0.25,1,true,false,0,0',
      '0.25,1,true,false,0,0',
      '0.25,1,true,true,0,-1',
      '0.25,1,false,false,0,0',
    ]);
    reader.apply(new Uint8Array(writer.write().length));
    expect([at.x, at.over]).toEqual([0.25, false]);
  });

  test('the monkey finds a fault that needs a drop off the element', () => {
    const simulation = {
      actions: ACTIONS,
      create: () => ({}),
      step(_, { at, grab }) {
        if (grab.released && grab.x > 1 && at.steered) throw new Error('dropped outside');
      },
    };
    expect(monkey(simulation, { seed: 1 }).error.message).toBe('dropped outside');
  });

  test('bindings and settings are saved and loaded', () => {
    const [first, second] = [start(ACTIONS), start(ACTIONS)];
    first.input.rebind('at', [ARROWS]);
    first.input.rebind('grab', ['Space']);
    configure(first.input, 'at', { speed: 2 });
    loadBindings(second.input, saveBindings(first.input));
    expect(getBindings(second.input, 'grab')).toEqual(['Space']);
    second.press('ArrowRight');
    second.input.update(125);
    expect(second.at.x).toBe(0.75);
  });
});

describe('taps of a key that steers it', () => {
  function steered(options) {
    const source = manual();
    const input = createInput({ hand: cursor([ARROWS], { speed: 0.6, context: 'play', ...options }) }, { source });
    const { hand } = input.actions;
    const tap = (...keys) => {
      for (const key of keys) for (const call of ['press', 'release']) source[call](`Arrow${key}`);
    };
    const step = () =>
      input.tick() && [Math.round(hand.x * 100), Math.round(hand.y * 100), hand.directionX, hand.directionY];
    return { source, input, hand, tap, step };
  }

  test('each get a tick of their own, in order', () => {
    const { tap, step } = steered();
    tap('Right', 'Right', 'Up', 'Left', 'Down');
    expect(Array.from({ length: 6 }, step)).toEqual([
      [51, 50, 1, 0],
      [52, 50, 1, 0],
      [52, 49, 0, -1],
      [51, 49, -1, 0],
      [51, 50, 0, 1],
      [51, 50, 0, 1],
    ]);
  });

  test('are counted as dropped past 64, and forgotten by a pause', () => {
    const { input, tap, step } = steered();
    tap(...Array(66).fill('Right'));
    expect([step(), input.dropped]).toEqual([[51, 50, 1, 0], 2]);
    input.pause();
    input.resume();
    expect([step(), step()].map(([x]) => x)).toEqual([51, 51]);
  });

  test('are not repeated by the release of a key that a tick has shown', () => {
    const { source, step } = steered({ aspect: 2 });
    source.press('ArrowDown');
    step();
    source.release('ArrowDown');
    expect([step(), step()].map(([, y]) => y)).toEqual([52, 52]);
  });
});

test('a cursor goes as fast down as across on the element that a source has measured', () => {
  let sink;
  const attach = (given) => {
    sink = given;
  };
  const source = createSource({ devices: [{ kind: 'mouse' }, { kind: 'keyboard' }], attach });
  const input = createInput({ gun: aim([ARROWS], { speed: 0.6 }) }, { source });
  const [mouse, keys] = source.devices;
  for (const aspect of [3, 0, -1, Infinity]) sink.point(mouse, 0.75, 0.25, undefined, aspect);
  expect(input.tick() && input.actions.gun.angle).toBeCloseTo(Math.atan2(-1, 3));
  sink.set(keys, 'ArrowDown', 1);
  expect(input.tick() && input.actions.gun.y).toBeCloseTo(0.28);
});
