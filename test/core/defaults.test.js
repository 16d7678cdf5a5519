// What the core tells a page: which events lose their default. test/dom checks the page's side in real browsers.
import { axis, button, keyboard, motion, pointer } from 'tickwise';
import { captureControl } from 'tickwise/bindings';
import { joinOnPress } from 'tickwise/dom';
import { trace } from 'tickwise/inspector';
import { describe, expect, test } from 'vitest';
import { openPage } from './stand-in-page.js';

describe('a key loses its default', () => {
  test('while it is bound and its action is on', () => {
    const page = openPage();
    const input = page.input({
      quiet: button(['Space', 'KeyQ'], { preventDefault: false }),
      jump: button(['Space'], { context: 'play' }),
      pick: button(['Enter'], { context: 'menu' }),
    });
    const claimed = () => ['Space', 'Enter', 'KeyQ', 'KeyZ'].filter((key) => page.tap(key));
    expect(claimed()).toEqual(['Space']);
    input.setContexts(['menu']);
    expect(claimed()).toEqual(['Enter']);
    input.rebind('pick', ['KeyZ']);
    expect(claimed()).toEqual(['KeyZ']);
    input.pause();
    expect(claimed()).toEqual([]);
  });

  test('for any of the inputs that listen to the keyboard', () => {
    const page = openPage();
    page.input({ a: button(['KeyA']) }, { devices: [page.source.mouse] });
    page.input({ b: button(['KeyB']) });
    page.input({ c: button(['KeyC']) });
    expect(['KeyA', 'KeyB', 'KeyC'].map((key) => page.tap(key))).toEqual([false, true, true]);
  });

  test.each([
    ['ControlLeft', { ctrlKey: true }, ['KeyS', 'KeyT']],
    ['MetaLeft', { metaKey: true }, ['KeyM']],
    ['ShiftLeft', { shiftKey: true }, ['KeyR', 'KeyD']],
  ])('under %s only as a chord, if that starts a shortcut of the browser', (modifier, flags, expected) => {
    const page = openPage();
    page.input({ any: button(['KeyR', 'Control+KeyS', 'Meta+KeyM', 'Shift+KeyD', 'KeyX+Control+KeyT']) });
    page.down('KeyX');
    page.down(modifier, flags);
    expect(['KeyR', 'KeyS', 'KeyM', 'KeyD', 'KeyT'].filter((key) => page.tap(key, flags))).toEqual(expected);
  });

  test('with keyboard(), only if it would scroll', () => {
    const page = openPage();
    page.input(keyboard());
    const keys = ['Space', 'ArrowDown', 'Backspace', 'Tab', 'F5', 'KeyA'];
    expect(keys.filter((key) => page.tap(key))).toEqual(['Space', 'ArrowDown']);
  });

  test('while it could join a player, but not as a shortcut', () => {
    const page = openPage();
    const create = (device) => ({ devices: [device] });
    joinOnPress(page.source, { controls: ['Space', 'Enter'], players: [], create });
    expect(page.tap('Enter', { ctrlKey: true })).toBe(false);
    expect(['KeyA', 'Space', 'Space'].map((key) => page.tap(key))).toEqual([false, true, false]);
  });

  test('while it is captured, and up to its release', async () => {
    const page = openPage();
    const input = page.input({ jump: button(['Space']) });
    const captured = captureControl(input);
    expect([page.down('F5'), await captured]).toEqual([true, 'F5']);
    expect([page.down('F5', { repeat: true }), page.tap('F6'), page.tap('Space')]).toEqual([true, false, true]);
    page.up('F5');
    expect(page.tap('F5')).toBe(false);
  });
});

test('a finger scrolls the page unless a touch control is bound and on', () => {
  const page = openPage();
  const input = page.input({
    jump: button(['Space', 'Touch'], { context: 'play' }),
    quiet: button(['SwipeUp'], { preventDefault: false }),
    pick: button(['Enter'], { context: 'menu' }),
    at: pointer(),
  });
  const other = page.input({ fire: button(['KeyF']) });
  const steps = [
    () => {},
    () => input.setContexts(['menu']),
    () => input.rebind('pick', ['SwipeLeft']),
    input.pause,
    input.resume,
    input.dispose,
    () => other.rebind('fire', ['Touch']),
    other.dispose,
  ];
  expect(steps.map((step) => [step(), page.scrolls()][1])).toEqual([
    false,
    true,
    false,
    true,
    false,
    true,
    false,
    true,
  ]);
});

test('the wheel loses its default only in a bound region and direction', () => {
  const page = openPage();
  page.input({ next: button([{ control: 'WheelDown', region: [0, 0, 0.5, 1] }]) });
  const turn = (clientX, deltaY) => page.onElement('wheel', { clientX, deltaX: 0, deltaY, deltaMode: 0 });
  expect([turn(25, 100), turn(75, 100), turn(25, -100), turn(25, 100)]).toEqual([true, false, false, true]);
});

const MOUSE = { pointerType: 'mouse', button: -1, buttons: 0 };

test('the pointer is followed through a pause', () => {
  const page = openPage();
  page.input({ jump: button(['Space']) });
  const input = page.input({ at: pointer() });
  input.pause();
  page.onElement('pointermove', { ...MOUSE, clientX: 100 });
  input.resume();
  input.tick();
  expect(input.actions.at.x).toBe(1);
});

test('a bumped mouse moves what is bound to it, but is not the device in use', () => {
  const page = openPage();
  const input = page.input({ look: motion(['MouseMove']) });
  const move = (movementX) => {
    page.onElement('pointermove', { ...MOUSE, movementX });
    input.tick();
    return [input.actions.look.x, input.lastDevice.kind];
  };
  page.tap('KeyA');
  expect([move(2), move(80)]).toEqual([
    [2, 'keyboard'],
    [80, 'mouse'],
  ]);
});

test('a key that went down unseen holds an axis, and presses nothing', () => {
  const page = openPage();
  const input = page.input({ jump: button(['KeyD']), walk: axis([{ positive: ['KeyD'] }]) });
  const { jump, walk } = input.actions;
  page.down('KeyD', { repeat: true });
  input.tick();
  expect([jump.down, jump.pressed, walk.value, walk.steps]).toEqual([false, false, 1, 0]);
  page.up('KeyD');
  input.tick();
  expect([jump.released, walk.value]).toEqual([false, 0]);
});

test('a key that is typed in a field is traced, and reaches neither the game nor a capture', async () => {
  const page = openPage();
  const input = page.input({ jump: button(['Space']) });
  const traced = trace(input);
  const captured = captureControl(input);
  page.tap('Space', { target: { isContentEditable: true, matches: () => false } });
  page.tap('KeyJ');
  input.tick();
  expect([await captured, input.actions.jump.pressed]).toEqual(['KeyJ', false]);
  expect(traced.presses.map(({ control, fate }) => [control, fate])).toEqual([['Space', 'typed']]);
});

test('a pad that mirrors another presses only for an input that does not hear that one', () => {
  const page = openPage();
  const both = page.input({ jump: button(['PadSouth']) });
  page.setPad(0);
  page.setPad(1);
  const second = page.input({ jump: button(['PadSouth']) }, { devices: page.source.devices.slice(-1) });
  const presses = [0, 0];
  for (let tick = 0; tick < 40; tick++) {
    for (const index of [0, 1]) page.setPad(index, tick % 4 ? [] : [0]);
    for (const [seat, input] of [both, second].entries()) presses[seat] += input.tick() && input.actions.jump.pressed;
  }
  expect(presses).toEqual([10, 10]);
});

test('the wheel under Control loses its default only to a chord with Control', () => {
  const isTaken = (binding) => {
    const page = openPage();
    page.input({ zoom: button([binding]) });
    page.down('ControlLeft', { ctrlKey: true });
    page.down('ShiftLeft', { ctrlKey: true, shiftKey: true });
    page.down('KeyA', { ctrlKey: true, shiftKey: true });
    return page.onElement('wheel', { deltaX: 0, deltaY: 120, wheelDeltaY: -120, ctrlKey: true, shiftKey: true });
  };
  expect(['Control+WheelDown', 'Shift+WheelDown', 'WheelDown'].map(isTaken)).toEqual([true, false, false]);
});
