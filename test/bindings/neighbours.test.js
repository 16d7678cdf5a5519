import { ARROWS, button, createInput, createSource, cursor, drag, manual, stick, WASD } from 'tickwise';
import { bindControl, createControls, findConflicts, getBindings, resetBindings } from 'tickwise/bindings';
import { joinOnPress } from 'tickwise/dom';
import { describe, expect, test } from 'vitest';

const road = { left: button(['KeyA'], { context: 'road' }) };
const system = { quit: button(['KeyQ'], { context: 'system' }) };

test('a control of another input is a conflict, which names that input and can be resolved', () => {
  const source = manual();
  const [game, shell] = [createInput(road, { source }), createInput(system, { source, contexts: [] })];
  const rival = { action: 'quit', control: 'KeyQ', input: shell };
  expect(bindControl(game, 'left', 'KeyQ', { replaces: 'KeyA' })).toEqual([rival]);
  expect(getBindings(game, 'left')).toEqual(['KeyA']);
  bindControl(game, 'left', 'KeyQ', { replaces: 'KeyA', resolve: 'swap' });
  expect([getBindings(game, 'left'), getBindings(shell, 'quit')]).toEqual([['KeyQ'], ['KeyA']]);

  shell.rebind('quit', ['KeyQ']);
  expect(findConflicts(game)).toEqual([{ between: [{ action: 'left', control: 'KeyQ' }, rival], byDefault: false }]);
  shell.dispose();
  expect(findConflicts(game)).toEqual([]);
});

test('players conflict only on a device that they share', () => {
  const source = [manual({ kind: 'keyboard' }), manual({ kind: 'pad' }), manual({ kind: 'pad' })];
  const seat = (device, keys, dash) =>
    createInput(
      { move: stick([keys, 'PadLeftStick']), dash: button([dash, 'PadSouth']) },
      { source, devices: source[device].devices },
    );
  const players = [seat(0, WASD, 'Space'), seat(0, ARROWS, 'Enter'), seat(1, WASD, 'KeyE'), seat(2, ARROWS, 'KeyR')];
  expect(players.flatMap((player) => findConflicts(player))).toEqual([]);
  expect(bindControl(players[1], { action: 'move', direction: 'up' }, 'KeyW')).toEqual([
    { action: 'move', direction: 'up', control: 'KeyW', input: players[0] },
  ]);
});

test('an action that two scenes have does not conflict with itself', () => {
  const source = manual();
  const [first] = [createInput(road, { source }), createInput({ ...road, ...system }, { source })];
  expect(findConflicts(first)).toEqual([]);
});

test('an input of controls meets their other actions once, by context, even those with no input now', () => {
  const controls = createControls({ ...road, ...system, mute: button(['KeyM']) }, { source: manual() });
  const [game] = [controls.input(road), controls.input(road)];
  expect(bindControl(game, 'left', 'KeyM')).toEqual([{ action: 'mute', control: 'KeyM', input: controls }]);
  expect(bindControl(game, 'left', 'KeyQ')).toEqual([]);
  controls.input(system);
  expect(findConflicts(controls).map(({ between }) => between.map(({ action }) => action))).toEqual([['left', 'quit']]);
});

test('actions that follow the pointer do not conflict by that', () => {
  const actions = { pick: drag(['MouseLeft']), pan: drag(['MouseRight']), aim: cursor([WASD]) };
  expect(findConflicts(createInput(actions, { source: manual() }))).toEqual([]);
});

test("the longer chord wins across one player's inputs, and conflicts only with another player's key", () => {
  const [steering, shell] = [{ left: button(['KeyQ']) }, { quit: button(['Shift+KeyQ']) }];
  const source = manual();
  const controls = createControls({ ...steering, ...shell }, { source });
  const [game, system] = [steering, shell].map((actions) => controls.input(actions));
  function shiftQ() {
    for (const key of ['ShiftLeft', 'KeyQ']) source.press(key);
    for (const key of ['KeyQ', 'ShiftLeft']) source.release(key);
    for (const input of [game, system]) input.tick();
    return [game.actions.left.pressed, system.actions.quit.pressed];
  }
  expect([shiftQ(), findConflicts(controls)]).toEqual([[false, true], []]);
  system.pause();
  expect(shiftQ()).toEqual([true, false]);
  expect(findConflicts(createInput(steering, { source })).map(({ between }) => between[1].action)).toEqual([
    'left',
    'quit',
  ]);
});

const half = (keys, key) => ({ move: stick([keys]), jump: button([key]) });
const UP = { action: 'move', direction: 'up' };

describe.each([
  ['controls', createControls],
  ['inputs', createInput],
])('two players on one keyboard, with %s', (_, create) => {
  function couch() {
    const source = manual();
    return [half(WASD, 'Space'), half(ARROWS, 'Enter')].map((actions) => create(actions, { source }));
  }

  test('conflict when one has the key of the other for the same action', () => {
    const [first, second] = couch();
    first.rebind('jump', ['Enter']);
    expect(findConflicts(first).map(({ between }) => between[1].input)).toEqual([second]);
  });

  test.each(['swap', 'replace'])('both have their own keys again after a %s and a reset by either', (resolve) => {
    for (const seat of resolve === 'swap' ? [0, 1] : [0]) {
      const players = couch();
      bindControl(players[0], UP, 'ArrowUp', { replaces: 'KeyW', resolve });
      players[1 - seat].rebind('jump', ['KeyJ']);
      resetBindings(players[seat]);
      expect(players.map((player) => getBindings(player, UP))).toEqual([['KeyW'], ['ArrowUp']]);
      expect(getBindings(players[1 - seat], 'jump')).toEqual(['KeyJ']);
    }
  });
});

test('two sets of controls are two players, even with the same defaults', () => {
  const source = manual();
  const [first] = [road, road].map((actions) => createControls(actions, { source }));
  expect(findConflicts(first)).toHaveLength(1);
});

test('actions of different scenes may share a key, and one in no scene may not', () => {
  const [play, over] = [{ jump: button(['Space']), fire: button(['KeyF']) }, { restart: button(['KeyR']) }];
  const all = { ...play, ...over, mute: button(['KeyM']) };
  const controls = createControls(all, { source: manual(), scenes: [play, ['restart']] });
  const rivals = (control) => bindControl(controls.input(play), 'jump', control).map(({ action }) => action);
  expect(['KeyR', 'KeyF', 'KeyM'].map(rivals)).toEqual([[], ['fire'], ['mute']]);
  expect(() => createControls(all, { source: manual(), scenes: [['restrat']] })).toThrow(/Did you mean "restart"/);
});

test('a press gives a pad to a player who has none, and is no jump', () => {
  let sink;
  const source = createSource({
    devices: [{ kind: 'keyboard' }],
    attach(given) {
      sink = given;
    },
  });
  const players = ['Space', 'Enter'].map((key) => createInput({ jump: button([key, 'PadSouth']) }, { source }));
  joinOnPress(source, { controls: ['PadSouth'], players });
  const pads = ['A', 'B', 'C'].map((name) => sink.connect({ kind: 'pad', name }));
  function tap(device, control = 'PadSouth') {
    for (const value of [1, 0]) sink.set(device, control, value);
    return players.map((player) => player.tick() && +player.actions.jump.pressed).join('');
  }
  expect([1, 1, 0, 0, 2, 1].map((index) => tap(pads[index]))).toEqual(['00', '10', '00', '01', '00', '10']);
  expect(tap(source.devices[0], 'Enter')).toBe('01');
  sink.disconnect(pads[0]);
  expect([tap(pads[2]), tap(pads[2])]).toEqual(['00', '01']);
});

test('the last device of a plain input changes with no tick', () => {
  const source = manual();
  const input = createInput(road, { source });
  source.press('PadNorth');
  expect(input.lastDevice.kind).toBe('pad');
});
