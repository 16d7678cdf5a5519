import { ARROWS, button, createInput, cursor, drag, manual, stick, WASD } from 'tickwise';
import { bindControl, createControls, findConflicts, getBindings } from 'tickwise/bindings';
import { expect, test } from 'vitest';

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

test('a chord conflicts with its last key in another input, where the longer one does not win', () => {
  const [steering, shell] = [
    { left: button(['KeyA']), down: button(['KeyS']) },
    { quit: button(['KeyQ']), save: button(['Control+KeyP']) },
  ];
  const source = manual();
  const [plain] = [steering, shell].map((actions) => createInput(actions, { source }));
  const controls = createControls({ ...steering, ...shell }, { source: manual() });
  const [scene] = [steering, shell].map((actions) => controls.input(actions));
  for (const target of [plain, controls, scene]) {
    const rivals = (control) => bindControl(target, 'left', control).map(({ action }) => action);
    expect(['Shift+KeyQ', 'KeyP', 'Shift+KeyP', 'Shift+KeyS'].map(rivals)).toEqual([['quit'], ['save'], [], []]);
  }
});
