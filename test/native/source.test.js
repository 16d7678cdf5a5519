import { axis, button, createInput, keyboard, motion, pointer, stick } from 'tickwise';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { KEYS } from '../../native/controls.ts';
import { openWindow, sdl } from '../../native/sdl.ts';
import { windowSource } from '../../native/source.ts';
import { startDisplay } from '../support/x11.js';
import { plugPad } from './virtual-pad.js';

const TITLE = 'Source';
const seen = { focused: undefined };
let display;
let source;
let pump;
let id;

/** Runs frames until `holds` is true after one. */
function until(holds, input) {
  const frame = () => {
    pump(performance.now());
    input?.tick();
    return holds();
  };
  return vi.waitUntil(frame, { timeout: 20_000, interval: 5 });
}

async function focus(focused) {
  // With no window manager, the root window stands for any other.
  const root = await display.xdotool('search --maxdepth 0 --name .*');
  await display.xdotool('windowfocus', focused ? id : root);
  await until(() => seen.focused === focused);
}

function inputFor(actions) {
  const input = createInput(actions, { source });
  onTestFinished(() => input.dispose());
  return input;
}

beforeAll(async () => {
  display = await startDisplay();
  Object.assign(process.env, {
    DISPLAY: display.name,
    SDL_VIDEODRIVER: 'x11',
    SDL_RENDER_DRIVER: 'software',
    SDL_FRAMEBUFFER_ACCELERATION: '0',
  });
  ({ source, pump } = windowSource(openWindow(TITLE, 400, 200), {
    onFocus: (focused) => Object.assign(seen, { focused }),
  }));
  id = await display.xdotool('search --sync --onlyvisible --name', TITLE);
  await focus(true);
}, 120_000);

afterAll(() => {
  sdl.quit();
  return display.close();
});

test('every key that Tickwise names has a scancode', () => {
  expect([...new Set(KEYS.values())].sort()).toEqual(Object.keys(keyboard()).sort());
});

test('real keys arrive by their place, even when pressed and released within a frame', async () => {
  // X's keycodes, which are Linux's plus 8.
  const PLACES = {
    Escape: 9,
    Digit1: 10,
    Digit0: 19,
    KeyW: 25,
    KeyZ: 52,
    Backslash: 51,
    Semicolon: 47,
    Slash: 61,
    ShiftRight: 62,
    Space: 65,
    F1: 67,
    F12: 96,
    Numpad0: 90,
    NumpadEnter: 104,
    IntlBackslash: 94,
    ArrowUp: 111,
    Delete: 119,
    MetaLeft: 133,
  };
  const input = inputFor(keyboard());
  const pressed = [];
  // xdotool takes a number of one digit for that digit's key.
  await display.xdotool('key', ...Object.values(PLACES).map((code) => `${code}`.padStart(2, '0')));
  await until(() => {
    pressed.push(...Object.keys(input.actions).filter((key) => input.actions[key].pressed));
    return pressed.includes('MetaLeft');
  }, input);
  expect(pressed.sort()).toEqual(Object.keys(PLACES).sort());
});

test('lost focus cancels a held key, which is not a release by the player', async () => {
  const input = inputFor({ charge: button(['Space']) });
  const { charge } = input.actions;
  await display.xdotool('keydown space');
  await until(() => charge.down, input);
  await focus(false);
  input.tick();
  expect(charge).toMatchObject({ down: false, cancelled: true });
  await display.xdotool('keyup space');
  await focus(true);
  await display.xdotool('key space');
  await until(() => charge.released, input);
  expect(charge.cancelled).toBe(false);
});

test('the mouse points, clicks, moves and scrolls', async () => {
  const input = inputFor({
    menu: button([{ control: 'MouseRight', region: [0.5, 0, 0.5, 1] }]),
    next: button(['WheelDown']),
    cursor: pointer(),
    look: motion(['MouseMove']),
  });
  const { menu, next, cursor, look } = input.actions;
  await display.xdotool('mousemove --window', id, '300 50');
  await until(() => Math.abs(cursor.x - 0.75) < 0.01, input);
  await display.xdotool('click 3');
  await until(() => menu.pressed, input);
  expect(cursor.y).toBeCloseTo(0.25);
  await display.xdotool('mousemove_relative 12 7');
  await until(() => look.x === 12 && look.y === 7, input);
  await display.xdotool('click 5');
  await until(() => next.pressed, input);
});

test("SDL's virtual pad presses and tilts, and unplugging it cancels", async () => {
  const input = inputFor({
    jump: button(['PadSouth']),
    right: button(['PadRight']),
    walk: stick(['PadLeftStick']),
    gas: axis(['PadRightTrigger']),
  });
  const { jump, right, walk, gas } = input.actions;
  const pad = plugPad();
  await until(() => source.devices.some(({ kind, connected }) => kind === 'pad' && connected), input);
  expect(gas.value).toBe(0);
  pad.button(0, 1);
  pad.button(14, 1);
  pad.axis(1, -32768);
  pad.axis(5, 32767);
  await until(() => jump.pressed, input);
  expect([right.down, walk.x, walk.y, gas.value, input.lastDevice.kind]).toEqual([true, 0, -1, 1, 'pad']);
  pad.unplug();
  await until(() => !jump.down, input);
  expect([jump.cancelled, walk.y, gas.value, input.lastDevice.connected]).toEqual([true, 0, 0, false]);
});
