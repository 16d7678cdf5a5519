// Several devices, fingers, sources and listeners at once.
import { axis, button, createInput, createSource, cursor, drag, manual, motion, pointer, stick } from 'tickwise';
import { captureControl } from 'tickwise/bindings';
import { joinOnPress } from 'tickwise/dom';
import { describe, expect, test } from 'vitest';
import { rig } from './timeline.js';

const near = (value) => expect.closeTo(value, 3);

/** A source of the game's own, with an input that keeps it attached. */
function open(actions, devices) {
  let sink;
  function attach(given) {
    sink = given;
  }
  const source = createSource({ devices, attach });
  const input = createInput(actions, { source });
  return { ...input.actions, source, sink, input, tick: input.tick };
}

describe('a new input knows the device that was used last', () => {
  const actions = { jump: button(['Space']) };

  test('of those that it listens to', () => {
    const source = manual();
    for (const control of ['KeyA', 'MouseLeft', 'PadSouth', 'KeyB', 'Touch', 'KeyC']) source.press(control);
    const lastOf = (count) => createInput(actions, { source, devices: source.devices.slice(count) }).lastDevice?.kind;
    expect([0, 1, 3, 4].map(lastOf)).toEqual(['keyboard', 'touch', 'pad', undefined]);
    expect(createInput(actions, { source, devices: [source.devices[1]] }).lastDevice.kind).toBe('mouse');
  });

  test('across sources, where a drifting stick is no use', () => {
    const [keys, pad] = [manual({ kind: 'keyboard' }), manual({ kind: 'pad' })];
    const last = () => createInput(actions, { source: [keys, pad] }).lastDevice?.kind;
    const after = (step) => [step(), last()][1];
    expect(last()).toBeUndefined();
    const steps = [() => keys.press('KeyA'), () => pad.set('PadLeftX', 0.1), () => pad.press('PadSouth')];
    expect(steps.map(after)).toEqual(['keyboard', 'keyboard', 'pad']);
  });
});

describe('a sink', () => {
  test('brings back the absent device of that kind and name, or the very one that it is given', () => {
    const { sink, source } = open({ jump: button([]) });
    const [one, two] = [0, 1].map(() => sink.connect({ kind: 'pad', name: 'Twin' }));
    for (const device of [one, two, two]) sink.disconnect(device);
    sink.connect({ kind: 'pad', name: 'Other' });
    sink.connect({ kind: 'keyboard', name: 'Twin' });
    expect(source.devices.map(({ connected }) => connected)).toEqual([false, false, true, true]);
    expect(sink.connect(two)).toBe(two);
    expect(sink.connect({ kind: 'pad', name: 'Twin' })).toBe(one);
    expect(source.devices).toHaveLength(4);
  });

  test('ignores the motion and the place of a device that is disconnected', () => {
    const { sink, tick, look, at } = open({ look: motion(['MouseMove']), at: pointer() });
    const mouse = sink.connect({ kind: 'mouse' });
    sink.disconnect(mouse);
    sink.move(mouse, 'MouseMove', 3, 3);
    sink.point(mouse, 1, 1);
    tick();
    expect([look.x, at.x]).toEqual([0, 0]);
  });

  test("keeps a source's permanent devices when its last input leaves, and lets go of what they held", () => {
    const { sink, source, input } = open({ jump: button([]) }, [{ kind: 'keyboard' }]);
    sink.set(source.devices[0], 'KeyD', 1);
    sink.connect({ kind: 'pad' });
    input.dispose();
    expect(source.devices.map(({ connected }) => connected)).toEqual([true, false]);
    sink.connect({ kind: 'pad' });
    const next = createInput({ walk: axis([{ positive: ['KeyD'] }]) }, { source });
    next.tick();
    expect([next.actions.walk.value, source.devices[1].connected]).toEqual([0, false]);
  });

  test.each([
    ['Bad time: "0" is not a number', (sink, pad) => sink.set(pad, 'PadSouth', 1, '0')],
    ['Bad device: {} is not from sink.connect()', (sink) => sink.set({}, 'PadSouth', 1)],
    ['Bad value: NaN is not a finite number', (sink, pad) => sink.set(pad, 'PadSouth', NaN)],
    ['Bad dx: NaN', (sink, pad) => sink.move(pad, 'Wheel', NaN, 0)],
    ['Bad dy: NaN', (sink, pad) => sink.move(pad, 'Wheel', 0, NaN)],
    ['Bad x: NaN', (sink, pad) => sink.point(pad, NaN, 0)],
    ['Bad y: NaN', (sink, pad) => sink.point(pad, 0, NaN)],
    ['Bad control: "Wheel"', (sink, pad) => [sink.move(pad, 'Wheel', 0, 0), sink.set(pad, 'Wheel', 1)]],
    ['Bad finger: 0.5 is not a whole number', (sink, pad) => sink.finger(pad, 0.5)],
    ['Bad device.kind: undefined', (sink) => sink.connect()],
    ['Bad device.name: 7', (sink) => sink.connect({ kind: 'pad', name: 7 })],
  ])('refuses with %s', (message, send) => {
    const { sink } = open({ jump: button([]) });
    expect(() => send(sink, sink.connect({ kind: 'pad' }))).toThrow(message);
  });

  test('sets an axis by its halves, where letting go of one leaves the other', () => {
    const { set, tick, walk } = rig({ walk: axis(['PadLeftX']) });
    const after = ([control, value]) => [set(`PadLeftStick${control}`, value), tick()] && walk.value;
    const steps = [
      ['Left', 1],
      ['Right', 0],
      ['Right', 1],
      ['Left', 0],
      ['Right', -1],
    ];
    expect(steps.map(after)).toEqual([-1, -1, 1, 1, 0]);
  });

  test("cancels one finger's controls and not another's", () => {
    const { finger, tick, left, right } = rig({
      left: button([{ control: 'Touch', region: [0, 0, 0.5, 1] }]),
      right: button([{ control: 'Touch', region: [0.5, 0, 0.5, 1] }]),
    });
    for (const index of [0, 1]) {
      finger(index).point(index, 0);
      finger(index).press('Touch');
    }
    finger(0).cancel();
    tick();
    expect([left.cancelled, right.down]).toEqual([true, true]);
  });
});

describe('the wheel', () => {
  /** Each turn is dx, dy and a time. Gives the presses to the right and down. */
  function pressesOf(...turns) {
    const { move, tick, right, down } = rig({ right: button(['WheelRight']), down: button(['WheelDown']) });
    for (const turn of turns) move('Wheel', ...turn);
    const seen = Array.from({ length: 6 }, () => tick() && [+right.pressed, +down.pressed]);
    return [0, 1].map((axis) => seen.filter((both) => both[axis]).length);
  }

  test('keeps a part of a notch for half a second, for each axis, and not through a turn back', () => {
    expect(pressesOf([0.6, 0.6, 1000], [0, 0.1, 1400], [0.6, 0, 1900], [0, 0.6, 2000])).toEqual([1, 1]);
    expect(pressesOf([0.6, 0.6, 1000], [0.6, 0.6, 1501])).toEqual([0, 0]);
    expect(pressesOf([0, -0.9, 0], [0, 1, 0], [0, 0.9, 0], [0, -0.1, 0], [0, 0.9, 0])).toEqual([0, 1]);
  });

  test('lets four notches wait, where swipes are not so limited', () => {
    expect(pressesOf([6, 0, 0])).toEqual([4, 0]);
    const { press, input } = rig({ up: button(['SwipeUp']) });
    for (let i = 0; i < 6; i++) press('SwipeUp');
    input.tick();
    expect(input.dropped).toBe(0);
  });
});

describe('joining', () => {
  function lobby(controls) {
    const { sink, source, tick, any } = open({ any: button(controls) });
    const [players, asked] = [[], []];
    const create = (device, control) => asked.push(`${device.name} ${control}`) && { devices: [device] };
    const close = joinOnPress(source, { controls, players, create });
    function tap(device, control) {
      for (const value of [1, 0]) sink.set(device, control, value);
      return tick() && any.pressed;
    }
    return { sink, players, asked, close, tap };
  }

  test('gives a seat to each key, and one to each pad, until that seat is freed or the doors close', () => {
    const { sink, players, asked, close, tap } = lobby(['Space', 'Enter', 'PadSouth', 'PadEast']);
    const keys = sink.connect({ kind: 'keyboard' });
    const [a, b, c] = ['A', 'B', 'C'].map((name) => sink.connect({ kind: 'pad', name }));
    players.push({ devices: undefined });
    expect(['Space', 'Space', 'Enter'].map((key) => tap(keys, key))).toEqual([false, true, false]);
    tap(b, 'PadNorth');
    expect([tap(a, 'PadSouth'), tap(a, 'PadEast'), tap(b, 'PadEast')]).toEqual([false, true, false]);
    players.splice(1, 1);
    tap(keys, 'Space');
    close();
    expect(tap(c, 'PadSouth')).toBe(true);
    expect(asked).toEqual(['keyboard Space', 'keyboard Enter', 'A PadSouth', 'B PadEast', 'keyboard Space']);
    expect(players).toHaveLength(5);
  });

  test('names the raw button that a pad first joined with, and only for a raw one', () => {
    const { sink, players, asked, tap } = lobby(['PadButton0', 'PadSouth', 'PadEast']);
    const pad = sink.connect({ kind: 'pad', name: 'A' });
    for (const control of ['PadEast', 'PadSouth', 'PadButton0', 'PadSouth']) {
      tap(pad, control);
      players.length = 0;
    }
    expect(asked).toEqual(['A PadEast', 'A PadSouth', 'A PadButton0', 'A PadButton0']);
  });

  test('lists once a player whom the game has listed itself, and ignores the negative side of a control', () => {
    const source = manual();
    const players = [];
    const create = () => players[players.push({ devices: [] }) - 1];
    joinOnPress(source, { controls: ['pedal:1'], players, create });
    for (const value of [-1, 0, 1]) source.set('pedal:1', value);
    expect(players).toHaveLength(1);
  });

  test.each([
    ['Bad control to join with: "PadLeftStickUp"', { controls: ['PadLeftStickUp'] }],
    ['Bad control to join with: "Wheel"', { controls: ['Wheel'] }],
    ['Bad join options.controls', { controls: undefined }],
    ['Bad join options.players', { players: undefined }],
    ['Bad join options.create', { create: 1 }],
  ])('refuses with %s', (message, options) => {
    expect(() => joinOnPress(manual(), { controls: [], players: [], create() {}, ...options })).toThrow(message);
  });
});

describe('during a capture', () => {
  test('a stick may ease off, but not push further or cross over, and the pointer moves where motion does not', async () => {
    const { set, point, move, press, tick, input, walk, at, look } = rig({
      walk: axis([{ control: 'PadLeftX', deadZone: 0, saturation: 1 }]),
      at: pointer(),
      look: motion(['MouseMove']),
    });
    set('PadLeftX', 0.8);
    const captured = captureControl(input, { scheme: 'keyboard' });
    const after = (value) => [set('PadLeftX', value), tick()] && walk.value;
    expect([0.9, 0.8, 0.7, 0.75, -0.1, 0].map(after)).toEqual([0.8, 0.8, 0.7, 0.7, 0.7, 0].map(near));
    point(1, 1);
    move('MouseMove', 5, 0);
    after(0.9);
    expect([at.x, look.x]).toEqual([1, 0]);
    press('KeyJ');
    await captured;
    expect([0.7, 0.1, 0.9].map(after)).toEqual([0, 0.1, 0.9].map(near));
  });

  test('a modifier that is cancelled is no answer, and one that is released is', async () => {
    const { press, release, cancel, input } = rig({ jump: button([]) });
    const captured = captureControl(input);
    press('AltLeft');
    cancel();
    press('ShiftLeft');
    release('ShiftLeft');
    expect(await captured).toBe('ShiftLeft');
  });
});

describe('one pointer', () => {
  test('stays with the first finger until that lifts, and is over the element while any is down', () => {
    const { finger, tick, at } = rig({ at: cursor() });
    const [first, second] = [finger(0), finger(1)];
    const steps = [
      () => [first.point(0.25, 0), first.press('Touch')],
      () => [second.point(0.75, 0), second.press('Touch')],
      () => first.point(0.5, 0),
      () => first.release('Touch'),
      () => second.point(1, 0),
      () => first.cancel(),
      () => second.release('Touch'),
    ];
    const seen = steps.map((step) => [step(), tick()] && `${at.x.toFixed(2)} ${at.over}`);
    expect(seen).toEqual(['0.25 true', '0.25 true', '0.50 true', '0.50 true', '1.00 true', '1.00 true', '1.00 false']);
  });

  test('is taken from a stick by a move of 1% along either axis or by a click, but not by a bump or the wheel', () => {
    const steeredAfter = (step) => {
      const game = rig({ at: cursor(['PadLeftStick']) });
      game.point(0.5, 0.25);
      for (const value of [1, 0.9, 0]) game.tick(game.set('PadLeftY', value));
      step(game);
      return game.tick() && game.at.steered && game.at.over;
    };
    const takers = [({ point }) => point(0.511, 0.25), ({ point }) => point(0.5, 0.239), (to) => to.press('MouseLeft')];
    const others = [({ point }) => point(0.504, 0.246), ({ press }) => press('WheelUp'), ({ cancel }) => cancel()];
    expect([takers.map(steeredAfter), others.map(steeredAfter)]).toEqual([Array(3).fill(false), Array(3).fill(true)]);
  });

  test("follows only the input's own devices", () => {
    const source = manual();
    const input = createInput({ at: pointer() }, { source, devices: [source.devices[2]] });
    source.point(1, 1);
    input.tick();
    expect(input.actions.at.x).toBe(0);
  });

  test('shows the place of a click or of its release, but not of a key, a notch or a cancel', () => {
    const shownAfter = (step) => {
      const game = rig({
        at: pointer(),
        any: button(['MouseLeft', 'MouseRight', 'Space', 'WheelUp']),
        hold: button(['MouseMiddle']),
      });
      game.tick(game.press('MouseMiddle'));
      game.point(0, 0);
      step(game);
      game.point(1, 1);
      return game.tick() && game.at.x;
    };
    const clicks = [({ press }) => press('MouseLeft'), ({ release }) => release('MouseMiddle')];
    const others = [({ press }) => press('Space'), ({ press }) => press('WheelUp'), (to) => to.cancel('MouseMiddle')];
    expect([...clicks, ...others].map(shownAfter)).toEqual([0, 0, 1, 1, 1]);
  });

  test('shows where a button was pressed while a stick steers, but not a direction', () => {
    const shownAfter = (key) => {
      const actions = {
        at: cursor(['PadLeftStick'], { speed: 15 }),
        fire: button(['Space']),
        walk: stick([{ up: ['KeyW'] }]),
      };
      const { set, press, tick, at } = rig(actions);
      set('PadLeftX', 1);
      press(key);
      return tick() && at.x;
    };
    expect(['Space', 'KeyW'].map(shownAfter)).toEqual([near(0.5), near(0.75)]);
  });

  test('gives a key the place of the mouse and not of a finger, and a custom control that of its own device', () => {
    const { sink, tick, byKey, byGun, byPedal } = open({
      byKey: drag(['Space']),
      byGun: drag(['gun:trigger']),
      byPedal: drag(['pedal:1']),
    });
    const [gun, mouse, keys, touch, pedal] = ['pad', 'mouse', 'keyboard', 'touch', 'pad'].map((kind) =>
      sink.connect({ kind }),
    );
    sink.point(gun, 0.25, 0);
    sink.point(mouse, 0.5, 0);
    sink.point(sink.finger(touch, 0), 0.75, 0);
    sink.set(keys, 'Space', 1);
    sink.set(gun, 'gun:trigger', 1);
    sink.set(pedal, 'pedal:1', 1);
    tick();
    expect([byKey, byGun, byPedal].flatMap(({ startX, x }) => [startX, x])).toEqual(
      [0.5, 0.5, 0.25, 0.25, 0.5, 0.5].map(near),
    );
  });
});
