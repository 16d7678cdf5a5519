import {
  axis,
  button,
  combos,
  createReader,
  createWriter,
  cursor,
  drag,
  elapsed,
  gesture,
  motion,
  presence,
  stick,
} from 'tickwise';
import { loadRecording, monkey, play, record } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';
import { rig, timeline } from './timeline.js';

const near = (value) => expect.closeTo(value, 3);

/** A reader, and what writes one tick to it. */
function written(actions) {
  const [reader, writer] = [createReader(actions), createWriter(actions)];
  return { ...reader.actions, reader, write: (values) => reader.apply(writer.write(values)) };
}

describe('presence', () => {
  const actions = { jump: button([]), seat: presence() };
  const [idle, nobody] = [createWriter(actions).write(), new Uint8Array(2)];

  test('follows the player of an idle seat, who leaves and returns', () => {
    const reader = createReader(actions);
    const seen = [reader.actions.seat.present];
    for (const snapshot of [idle, idle, nobody, nobody, idle]) {
      reader.apply(snapshot);
      seen.push(reader.actions.seat.present);
    }
    expect(seen).toEqual([true, true, true, false, false, true]);
  });

  test('is restored with a save', () => {
    const [reader, other] = [createReader(actions), createReader(actions)];
    const full = reader.save();
    reader.apply(nobody);
    other.restore(reader.save());
    reader.restore(full);
    expect([reader.actions.seat.present, other.actions.seat.present]).toEqual([true, false]);
  });
});

describe('a cursor', () => {
  test.each([
    [-0.01, 0.5, false],
    [0.5, -0.01, false],
    [0.5, 1.01, false],
    [0, 1, true],
  ])('at %f, %f is over the element: %s', (x, y, over) => {
    const { point, tick, at } = rig({ at: cursor() });
    point(x, y);
    tick();
    expect(at.over).toBe(over);
  });

  test('is not over the element, and not steered, until something moves it', () => {
    const { tick, at } = rig({ at: cursor(['PadLeftStick']) });
    expect([at.over, at.steered]).toEqual([false, false]);
    tick();
    expect({ ...at }).toMatchObject({ over: false, steered: false, directionX: 0, directionY: 0 });
  });

  test('has a direction of length 1 at half tilt, and after a flick between two ticks', () => {
    const { set, tick, at, point } = rig({ at: cursor(['PadLeftStick']) });
    set('PadLeftX', 0.3);
    set('PadLeftY', 0.4);
    tick();
    expect([at.directionX, at.directionY]).toEqual([near(0.6), near(0.8)]);
    for (const axis of ['PadLeftX', 'PadLeftY']) set(axis, 0);
    point(0, 0);
    tick();
    set('PadLeftY', -1);
    set('PadLeftY', 0);
    tick();
    expect([at.steered, at.directionX, at.directionY]).toEqual([true, 0, -1]);
  });

  test('goes to a stick that is tilted when its context comes on, but a later change leaves it with the mouse', () => {
    const actions = { pick: button([], { context: 'menu' }), at: cursor(['PadLeftStick'], { context: 'play' }) };
    const { set, point, tick, at, input } = rig(actions);
    const after = (step) => [step(), tick()] && at.steered;
    expect(after(() => set('PadLeftX', 1))).toBe(false);
    expect(after(() => input.setContexts(['play']))).toBe(true);
    expect(after(() => point(0.1, 0.1))).toBe(false);
    expect(after(() => input.rebind('pick', ['Enter']))).toBe(false);
  });

  test('keeps what a writer leaves out, and is over the element at any new place', () => {
    const { at, write } = written({ at: cursor() });
    const read = (values) => [write({ at: values }), { ...at }][1];
    expect(read({ directionX: 0.6, directionY: -0.8 })).toMatchObject({ over: false, steered: true });
    expect(read({ x: 0 })).toMatchObject({ over: true, directionX: near(0.6), directionY: near(-0.8) });
    expect(read({ over: false }).over).toBe(false);
    expect(read({}).over).toBe(false);
    expect(read({ y: 1 }).over).toBe(true);
  });

  test.each([
    [{ x: 0.25, y: 0.75, directionX: 0.6, directionY: -0.8 }],
    [{ x: 0.25, y: 0.75, directionX: 0, directionY: 1 }],
    [{ x: 0.5, y: 0.5, directionX: 0, directionY: 0, over: false }],
  ])('goes on from %j when a replay hands over', (value) => {
    const actions = { at: cursor(['PadLeftStick']) };
    const { reader, write, at } = written(actions);
    const recorder = record(reader);
    write({ at: value });
    const replay = play(loadRecording(recorder.save()), actions);
    replay.tick();
    const live = rig(actions);
    replay.handOver(live.input);
    live.tick();
    expect({ ...live.at }).toEqual({ ...at });
  });
});

test('a drag that was cancelled by an empty seat goes to where its player returns', () => {
  const actions = { grab: drag([]) };
  const { reader, write, grab } = written(actions);
  write({ grab: { down: 'tap', x: 0.5, y: 0.5 } });
  const corner = createWriter(actions).write();
  for (let i = 0; i < 3; i++) reader.apply(new Uint8Array(corner.length));
  expect(grab.x).toBeCloseTo(0.5);
  reader.apply(corner);
  expect(grab.x).toBe(0);
});

test('a drag is not moved by the press of another action', () => {
  const { point, press, tick, grab } = rig({ grab: drag(['MouseLeft']), fire: button(['MouseRight']) });
  point(0.25, 0.25);
  press('MouseLeft');
  tick();
  point(0.75, 0.75);
  press('MouseRight');
  tick();
  expect([grab.startX, grab.x]).toEqual([near(0.25), near(0.75)]);
});

test('a hold counts from each press, though the release before it shared its tick', () => {
  const actions = { fire: gesture(['Space'], { hold: { ticks: 4 } }) };
  expect(timeline(actions, { Space: 'v..b..' }, ({ fire }) => fire.holdProgress)).toEqual([0, 0.25, 0.5, 0, 0.25, 0.5]);
});

describe('combos', () => {
  const actions = (moves, options) => ({
    move: stick([]),
    punch: button([]),
    special: combos(moves, { directions: 'move', ...options }),
  });

  test('a match lasts one tick, even with no window to keep the action busy', () => {
    for (const facing of [1, -1]) {
      const { special, write } = written(actions({ jab: ['forward+punch'] }, { window: 0 }));
      const values = { move: { x: facing }, punch: true };
      expect([0, 1, 2].map(() => [write(values), special.match(facing)][1])).toEqual(['jab', undefined, undefined]);
    }
  });

  test('a step needs a direction before its plus sign, and a button after it', () => {
    for (const step of ['+punch', 'down+left', '+left']) {
      expect(() => createReader(actions({ bad: [step] }))).toThrow('Bad step of "bad"');
    }
  });
});

test('cutCharge leaves alone the direction that is not held', () => {
  const walk = axis([{ negative: ['KeyA'], positive: ['KeyD'] }], { repeat: { delay: 50, interval: 50 } });
  for (const key of ['KeyA', 'KeyD']) {
    const [cut, plain] = [rig({ walk }), rig({ walk })];
    cut.walk.cutCharge(500);
    expect(cut.input.save()).toEqual(plain.input.save());
    cut.press(key);
    cut.tick();
    expect(Math.abs(cut.walk.steps)).toBe(1);
  }
});

describe('the monkey', () => {
  /** Gives what the game reads of one action on each tick. */
  function watch(action) {
    const seen = [];
    const step = (_, { it }) => seen.push({ ...it });
    monkey({ actions: { it: action }, create: () => ({}), step }, { runs: 8, ticks: 150, tickRate: 2 });
    return seen;
  }
  const between = (value, least, most) => value > least && value < most;

  test('moves a cursor by mouse, on and off the element, and by stick in every direction', () => {
    const seen = watch(cursor());
    const steered = seen.filter((at) => at.steered);
    for (const at of steered) expect(Math.hypot(at.directionX, at.directionY)).toBeCloseTo(1, 3);
    expect(new Set(steered.map((at) => Math.sign(at.directionY)))).toEqual(new Set([-1, 0, 1]));
    const byMouse = seen.filter((at) => !at.steered && at.x);
    expect(between(byMouse.filter((at) => at.over).length / byMouse.length, 0.5, 1)).toBe(true);
  });

  test('starts drags on the element, and ends some beyond each edge', () => {
    const seen = watch(drag([])).filter((grab) => grab.pressed);
    expect(seen.every(({ startX, x }) => between(startX, -1, 2) && between(x, -1, 2))).toBe(true);
    expect(seen.some(({ startX, x }) => between(startX, 0, 1) && between(x, 0, 1) && startX !== x)).toBe(true);
    expect([seen.some(({ x }) => x < 0), seen.some(({ x }) => x > 1)]).toEqual([true, true]);
  });

  test('makes ticks from 0 to 100 ms long', () => {
    const lengths = watch(elapsed()).map(({ ms }) => Math.round(ms));
    expect([Math.min(...lengths), Math.max(...lengths)]).toEqual([0, 100]);
    expect(lengths).toEqual(expect.arrayContaining([7, 17, 33]));
  });

  test('flings a motion and tilts a stick, along both axes', () => {
    for (const [action, most] of [
      [motion([]), 200],
      [stick([]), 1],
    ]) {
      const seen = watch(action);
      expect(['x', 'y'].map((axis) => Math.max(...seen.map((read) => Math.abs(read[axis]))))).toEqual([most, most]);
    }
  });
});
