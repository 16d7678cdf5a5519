import fc from 'fast-check';
import {
  button,
  createInput,
  createReader,
  createSource,
  createWriter,
  drag,
  manual,
  pointer,
  TickwiseError,
  unboundActions,
} from 'tickwise';
import { trace } from 'tickwise/inspector';
import { describe, expect, test } from 'vitest';
import { letter, rig } from './timeline.js';

const HANDS = ['MouseLeft', 'Touch'];
const places = (it) => [it.startX, it.startY, it.x, it.y];

/** What each of `count` ticks shows along x, as in "P 0.25>0.5". */
const watch = (tick, it, count = 1) =>
  Array.from({ length: count }, () => tick() && `${letter(it)} ${it.startX}>${it.x}`).join(', ');

function stroke(hand, control, from, to) {
  hand.point(from, 0.5);
  hand.press(control);
  hand.point(to, 0.5);
  hand.release(control);
}

describe('drag', () => {
  test('it has the place of its press, follows off the element, and keeps the place of its release', () => {
    const { point, press, release, tick, grab } = rig({ grab: drag(HANDS) });
    point(0.25, 0.5);
    press('MouseLeft');
    point(0.5, 0.75);
    tick();
    expect([grab.pressed, ...places(grab)]).toEqual([true, 0.25, 0.5, 0.5, 0.75]);
    point(-2, 30);
    tick();
    expect([grab.state, ...places(grab)]).toEqual(['held', 0.25, 0.5, -2, 30]);
    point(1.5, -0.25);
    release('MouseLeft');
    point(0, 0);
    tick();
    expect([grab.released, ...places(grab)]).toEqual([true, 0.25, 0.5, 1.5, -0.25]);
    tick();
    expect([grab.state, ...places(grab)]).toEqual(['up', 0.25, 0.5, 1.5, -0.25]);
  });

  test('a release and the next press get a tick each, and a later drag does not move an earlier one', () => {
    const game = rig({ grab: drag(HANDS) });
    const { point, press, release, tick, grab } = game;
    press('MouseLeft');
    tick();
    point(0.25, 0.5);
    release('MouseLeft');
    stroke(game, 'MouseLeft', 0.5, 0.75);
    point(1, 0.5);
    press('MouseLeft');
    point(2, 0.5);
    expect(watch(tick, grab, 4)).toBe('R 0>0.25, T 0.5>0.75, P 1>2, H 1>2');
  });

  test('every drag keeps its own places, wherever the ticks and the changes fall', () => {
    const place = fc.integer({ min: -64, max: 128 }).map((part) => part / 64);
    const pause = fc.constantFrom('', '', '', 'tick', 'change');
    const strokes = fc.array(fc.tuple(fc.nat(2), place, place, pause, pause, pause), { maxLength: 20 });
    const property = fc.property(strokes, (all) => {
      const source = manual();
      const input = createInput({ grab: drag(HANDS) }, { source });
      const { grab } = input.actions;
      const seen = [];
      function tick() {
        input.tick();
        if (grab.pressed) seen.push([grab.startX]);
        if (grab.released) seen.at(-1).push(grab.startX, grab.x);
      }
      const wait = (kind) => (kind === 'tick' ? tick() : kind && input.setDevices());
      for (const [finger, from, to, ...pauses] of all) {
        const [hand, control] = finger ? [source.finger(finger), 'Touch'] : [source, 'MouseLeft'];
        hand.point(from, 0);
        hand.press(control);
        wait(pauses[0]);
        hand.point(to, 0);
        wait(pauses[1]);
        hand.release(control);
        hand.point(9, 9);
        wait(pauses[2]);
      }
      for (let i = 0; i < 42; i++) tick();
      expect(seen).toEqual(all.map(([, from, to]) => [from, from, to]));
    });
    fc.assert(property, { seed: 3 });
  });

  test('it stays with its finger, and no other finger or button presses it meanwhile', () => {
    const source = manual();
    const input = createInput({ grab: drag(HANDS) }, { source });
    const tracer = trace(input);
    const [first, second] = [source.finger(0), source.finger(1)];
    const next = () => watch(input.tick, input.actions.grab);
    first.point(0.25, 0);
    first.press('Touch');
    second.point(0.75, 0);
    second.press('Touch');
    stroke(source, 'MouseLeft', 1, 1);
    expect(next()).toBe('P 0.25>0.25');
    first.point(0.5, 0);
    second.point(0.875, 0);
    expect(next()).toBe('H 0.25>0.5');
    first.release('Touch');
    expect(next()).toBe('R 0.25>0.5');
    second.point(1, 0);
    second.release('Touch');
    expect(next()).toBe('. 0.25>0.5');
    expect(tracer.presses.map(({ fate }) => fate)).toEqual(['delivered', 'outmatched', 'outmatched']);
  });

  test.each([
    ['lost focus', ({ cancel }) => cancel()],
    ['a pause', ({ input }) => input.pause()],
    ['a rebind', ({ input }) => input.rebind('grab', ['Touch'])],
    ['a lost context', ({ input }) => input.setContexts([])],
    ['a change of devices', ({ input }) => input.setDevices([])],
  ])('%s cancels it where it was', (_, interrupt) => {
    const game = rig({ grab: drag(HANDS, { context: 'play' }) });
    game.point(0.25, 0);
    game.press('MouseLeft');
    game.point(0.5, 0);
    game.tick();
    interrupt(game);
    game.point(0.75, 0);
    expect(watch(game.tick, game.grab, 2)).toBe('X 0.25>0.5, . 0.25>0.5');
  });

  test('a drag that finds the queue full is dropped whole', () => {
    const game = rig({ grab: drag(HANDS, { maxWaiting: 1 }) });
    stroke(game, 'Touch', 0.25, 0.5);
    stroke(game, 'Touch', 0.75, 1);
    expect([watch(game.tick, game.grab, 2), game.input.dropped]).toEqual(['T 0.25>0.5, . 0.25>0.5', 1]);
  });

  test('as a toggle, one click picks up and the next drops', () => {
    const game = rig({ grab: drag(HANDS, { toggle: true, subTick: true }) });
    stroke(game, 'MouseLeft', 0.25, 0.5);
    expect(watch(game.tick, game.grab)).toBe('P 0.25>0.5');
    stroke(game, 'MouseLeft', 0.75, 1);
    expect(watch(game.tick, game.grab)).toBe('R 0.25>0.75');
  });

  test("a key drags where another source's mouse is, and a custom control where its own device points", () => {
    const [keys, mouse] = [manual({ kind: 'keyboard' }), manual({ kind: 'mouse' })];
    let sink;
    const wand = createSource({
      devices: [{ kind: 'pad' }],
      attach(given) {
        sink = given;
      },
    });
    const input = createInput({ grab: drag(['Space', 'wand:grip']) }, { source: [keys, mouse, wand] });
    stroke({ ...keys, point: mouse.point }, 'Space', 0.25, 0.5);
    sink.point(wand.devices[0], 0.75, 0);
    sink.set(wand.devices[0], 'wand:grip', 1);
    sink.point(wand.devices[0], 1, 0);
    mouse.point(0, 0);
    expect(watch(input.tick, input.actions.grab, 2)).toBe('T 0.25>0.5, P 0.75>1');
  });

  test('with no binding it is unbound', () => {
    expect(unboundActions(rig({ grab: drag([]), bound: drag(HANDS) }).input)).toEqual(['grab']);
  });

  test('a writer makes drags, and a lost player cancels one in place', () => {
    const actions = { grab: drag([]) };
    const [writer, reader] = [createWriter(actions), createReader(actions)];
    const read = (snapshot) => watch(() => reader.apply(snapshot) ?? true, reader.actions.grab);
    const values = [{ x: 0.25 }, { x: 2 }, undefined, { down: 'tap', startX: 0.5, x: -1 }, true, { x: 0.5 }];
    expect(values.map((grab) => read(writer.write({ grab })))).toEqual([
      'P 0.25>0.25',
      'H 0.25>2',
      'R 0.25>2',
      'T 0.5>-1',
      'P -1>-1',
      'H -1>0.5',
    ]);
    expect(read(new Uint8Array(writer.write().length))).toBe('X -1>0.5');
    for (const grab of [{ x: Number.NaN }, { left: 1 }, 3, null]) {
      expect(() => writer.write({ grab })).toThrow(TickwiseError);
    }
  });
});

describe('pointer', () => {
  const xs = (tick, at, count) => Array.from({ length: count }, () => tick() && at.x);

  test('it reads the place of a press and of a release on their ticks, and then catches up', () => {
    const { point, press, release, tick, at } = rig({ at: pointer(), click: button(HANDS), walk: button(['KeyW']) });
    point(0.125, 0);
    press('MouseLeft');
    point(0.25, 0);
    expect(xs(tick, at, 2)).toEqual([0.125, 0.25]);
    point(0.5, 0);
    release('MouseLeft');
    point(0.75, 0);
    expect(xs(tick, at, 2)).toEqual([0.5, 0.75]);
    press('KeyW');
    point(1, 0);
    expect(xs(tick, at, 1)).toEqual([1]);
  });

  test('clicks that wait for their ticks keep their places', () => {
    const game = rig({ at: pointer(), click: button(HANDS) });
    for (const x of [0.25, 0.5, 0.75]) stroke(game, 'MouseLeft', x, x);
    game.point(1, 0);
    expect(xs(game.tick, game.at, 4)).toEqual([0.25, 0.5, 0.75, 1]);
  });

  test('a tap keeps its place when the other thumb lifts on the same tick', () => {
    const { finger, tick, at, click } = rig({ at: pointer(), click: button(HANDS) });
    const [left, right] = [finger(0), finger(1)];
    left.point(0.25, 0);
    left.press('Touch');
    tick();
    stroke(right, 'Touch', 0.75, 0.75);
    left.release('Touch');
    tick();
    expect([click.pressed, at.x]).toEqual([true, 0.75]);
  });

  test('it stays with the first of two fingers until that one lifts', () => {
    const source = manual();
    const input = createInput({ at: pointer() }, { source });
    const [first, second] = [source.finger(0), source.finger(1)];
    const steps = [
      () => [first.point(0.25, 0), first.press('Touch')],
      () => [second.point(0.75, 0), second.press('Touch')],
      () => [first.point(0.125, 0), second.point(0.875, 0)],
      () => first.release('Touch'),
      () => second.point(1, 0),
      () => [first.point(0, 0), first.press('Touch')],
    ];
    const seen = steps.map((step) => [step(), input.tick()] && input.actions.at.x);
    expect(seen).toEqual([0.25, 0.25, 0.125, 0.125, 1, 1]);
  });
});
