import { button, bytes, configure, manual, stick, unboundActions, WASD } from 'tickwise';
import {
  bindControl,
  captureControl,
  createControls,
  getBindings,
  getSettings,
  keepBindings,
  loadBindings,
  resetBindings,
  saveBindings,
} from 'tickwise/bindings';
import { trace } from 'tickwise/inspector';
import { createPeer, createSender } from 'tickwise/net';
import { loadRecording, record, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';

const play = { jump: button(['Space', 'PadSouth']), move: stick([WASD]) };
const system = { mute: button(['KeyM']) };

function setUp(options) {
  const source = manual();
  const controls = createControls({ ...play, ...system }, { source, ...options });
  function presses(input, control, action) {
    source.press(control);
    source.release(control);
    input.tick();
    return input.actions[action].pressed;
  }
  return { source, controls, presses };
}

test('a change through the controls or any input reaches all, and those made later', () => {
  const { controls, presses } = setUp();
  const [first, second, shell] = [
    controls.input(play),
    controls.input(play, { tickRate: 120 }),
    controls.input(system),
  ];
  first.rebind('jump', ['KeyJ']);
  configure(controls, 'move', { deadZone: 0.4 });
  controls.rebind('mute', ['KeyN']);
  for (const one of [controls, first, second, controls.input(play)]) {
    expect(getBindings(one, 'jump')).toEqual(['KeyJ']);
    expect(getSettings(one, 'move').deadZone).toBe(0.4);
  }
  expect(presses(second, 'KeyJ', 'jump')).toBe(true);
  expect(presses(shell, 'KeyN', 'mute')).toBe(true);

  const text = saveBindings(controls);
  resetBindings(second);
  expect(getSettings(first, 'move').deadZone).toBe(0.2);
  expect(getBindings(shell, 'mute')).toEqual(['KeyN']);
  loadBindings(controls, text);
  expect(saveBindings(first)).toBe(saveBindings(second));
  expect(getBindings(first, 'jump')).toEqual(['KeyJ']);
});

test('a change of one action leaves the others held', () => {
  const { source, controls } = setUp();
  const game = controls.input(play);
  source.press('Space');
  game.tick();
  controls.input(play).rebind('move', []);
  configure(controls, 'jump', { buffer: 100 });
  game.tick();
  expect(game.actions.jump.down).toBe(true);
  expect(unboundActions(controls)).toEqual(['move']);
});

test('an input that is disposed is let go', () => {
  const { controls } = setUp();
  const [old, next] = [controls.input(play), controls.input(play)];
  old.dispose();
  expect(controls.inputs).toEqual([next]);
  controls.dispose();
  expect(next.paused).toBe(true);
  expect(() => controls.input(play)).toThrow(/disposed/);
});

test('the last device is known with no tick, to every input, and only among their own devices', () => {
  const [keys, pad, other] = [manual(), manual({ kind: 'pad' }), manual({ kind: 'pad', name: 'Other' })];
  const controls = createControls(play, { source: [keys, pad, other], devices: [...keys.devices, ...pad.devices] });
  const early = controls.input(play);
  expect(controls.lastDevice).toBeUndefined();
  keys.press('KeyX');
  pad.press('PadNorth');
  other.press('PadNorth');
  for (const one of [controls, early, controls.input(play)]) expect(one.lastDevice).toBe(pad.devices[0]);
  controls.setDevices(other.devices);
  expect(early.lastDevice).toBe(other.devices[0]);
});

test('an onProblem that throws keeps a change from no other storage', () => {
  const { controls } = setUp();
  const written = [];
  function refuse() {
    throw new Error('full');
  }
  keepBindings(controls, 'a', { storage: { getItem: () => null, setItem: refuse }, onProblem: refuse });
  keepBindings(controls, 'b', { storage: { getItem: () => null, setItem: (_, text) => written.push(text) } });
  expect(() => controls.rebind('jump', ['KeyJ'])).toThrow('full');
  expect(written).toEqual([expect.stringContaining('KeyJ')]);
});

test('a setting that reaches a recorded input is recorded', () => {
  const { source, controls } = setUp();
  const [game, options] = [controls.input(play), controls.input(play)];
  const simulation = {
    actions: play,
    create: () => ({ repeats: 0 }),
    step(world, actions) {
      world.repeats += actions.jump.steps;
    },
    checksum: (world) => world.repeats,
  };
  const world = simulation.create();
  const recorder = record(game, { checksum: () => world.repeats });
  source.press('Space');
  for (let tick = 0; tick < 200; tick++) {
    if (tick === 20) configure(options, 'jump', { repeat: { delay: 50, interval: 50 } });
    game.tick();
    simulation.step(world, game.actions);
  }
  expect(world.repeats).toBeGreaterThan(10);
  expect(verify(loadRecording(recorder.save()), simulation).ok).toBe(true);
});

test('controls capture and bind with no input at all', async () => {
  const { source, controls, presses } = setUp();
  const captured = captureControl(controls);
  source.press('KeyM');
  source.release('KeyM');
  expect(bindControl(controls, 'jump', await captured, { resolve: 'replace' })).toEqual([
    { action: 'mute', control: 'KeyM' },
  ]);
  expect(presses(controls.input(play), 'KeyM', 'jump')).toBe(true);
});

test('an action that the controls lack, or have as another kind, is refused by name', () => {
  const { controls } = setUp();
  expect(() => controls.input({ jmup: button(['KeyJ']) })).toThrow(/"jmup".*Did you mean "jump"/);
  expect(() => controls.input({ jump: stick([]) })).toThrow(/kind of "jump"/);
  expect(() => controls.input(play, { source: manual() })).toThrow(/the controls have the source/);
  expect(controls.inputs).toEqual([]);
  expect(controls.input({ ...play, chat: bytes(2) }).actions.chat.data).toHaveLength(2);
});

test('what follows ticks refuses controls, and says what to give', () => {
  const actions = { jump: button(['Space']) };
  const controls = createControls(actions, { source: manual() });
  const game = { actions, create: () => ({}), step() {} };
  const peer = (input) => createPeer(game, { input, seat: 0, players: 2, send() {} });
  for (const follow of [record, trace, createSender, peer]) {
    expect(() => follow(controls)).toThrow('Make one with controls.input(actions)');
  }
});

test("a reset through an input that defines an action afresh goes back to the controls' defaults", () => {
  const controls = createControls({ jump: button(['Space']) }, { source: manual() });
  const untouched = saveBindings(controls);
  const scene = controls.input({ jump: button([], { buffer: 100 }) });
  expect(saveBindings(scene)).toBe(untouched);
  controls.rebind('jump', ['KeyJ']);
  resetBindings(scene);
  expect([getBindings(controls, 'jump'), saveBindings(controls)]).toEqual([['Space'], untouched]);
  expect(getSettings(scene, 'jump').buffer).toBe(100);
});

test('devices set through the controls or an input reach all, except an input that was made with its own', () => {
  const source = [manual(), manual({ kind: 'pad' }), manual({ kind: 'pad' })];
  const [keys, first, second] = source.map(({ devices }) => devices);
  const controls = createControls({ ...play, ...system }, { source, devices: first });
  const [title, game, shell] = [controls.input(play), controls.input(play), controls.input(system, { devices: keys })];
  const heard = () =>
    [controls, game, controls.input(play), shell].map(({ devices }) =>
      source.findIndex((one) => one.devices[0] === devices?.[0]),
    );

  title.setDevices(second);
  expect(heard()).toEqual([2, 2, 2, 0]);
  source[2].press('PadSouth');
  game.tick();
  expect(game.actions.jump.pressed).toBe(true);
  controls.setDevices();
  expect(heard()).toEqual([-1, -1, -1, 0]);
  shell.setDevices(first);
  expect(heard()).toEqual([-1, -1, -1, 1]);
});
