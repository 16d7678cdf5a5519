import { readFileSync } from 'node:fs';
import { controlLabel } from 'tickwise/bindings';
import { expect, test } from 'vitest';

const CONTROLS = readFileSync('test/core/fixtures/controls.txt', 'utf8').trim().split(/\s+/);

test.each(
  Object.entries({
    KeyW: 'W',
    Digit1: '1',
    F11: 'F11',
    ArrowLeft: 'Left arrow',
    ShiftRight: 'Right Shift',
    PageDown: 'Page down',
    NumpadEnter: 'Num Enter',
    NumpadAdd: 'Num +',
    Slash: '/',
    'Control+Shift+KeyS': 'Ctrl + Shift + S',
    MouseLeft: 'Left click',
    WheelUp: 'Wheel up',
    PadUp: 'D-pad up',
    PadLeftStick: 'Left stick',
    PadRightStickDown: 'Right stick down',
    PadLeftX: 'Left stick X',
    PadButton12: 'Button 12',
    PadAxis2Plus: 'Axis 2 plus',
  }),
)('%s is "%s"', (control, label) => {
  expect(controlLabel(control)).toBe(label);
});

test('no two keys, and no two controls of a pad, share a label', () => {
  const labelsOf = (wanted) => CONTROLS.filter(wanted).map((control) => controlLabel(control, { click: true }));
  for (const labels of [labelsOf((name) => name.startsWith('Pad')), labelsOf((name) => !name.startsWith('Pad'))]) {
    expect(labels.filter((label, index) => labels.indexOf(label) !== index)).toEqual([]);
  }
});

test.each([
  ['Xbox 360 Controller (XInput STANDARD GAMEPAD)', 'A LT'],
  ['Wireless Controller (STANDARD GAMEPAD Vendor: 045e Product: 0b13)', 'A LT'],
  ['Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)', 'Cross L2'],
  ['54c-ce6-DualSense Wireless Controller', 'Cross L2'],
  ['057e-2009-Pro Controller', 'B ZL'],
  ['USB Gamepad (Vendor: 0079 Product: 045e)', 'Bottom button L2'],
])('the pad "%s" has %s', (name, labels) => {
  const pad = { kind: 'pad', name, connected: true };
  expect(['PadSouth', 'PadLeftTrigger'].map((control) => controlLabel(control, { pad })).join(' ')).toBe(labels);
});

test('labels follow a layout and a translation', () => {
  const layout = new Map(Object.entries({ KeyW: 'z', Minus: 'ß' }));
  const localize = (english) => ({ Ctrl: 'Strg' })[english];
  expect(controlLabel('Control+KeyW', { layout, localize })).toBe('Strg + Z');
  expect(controlLabel({ control: 'Minus' }, { layout })).toBe('ß');
  expect(controlLabel('Space', { localize })).toBe('Space');
  expect(() => controlLabel('PadSouth', { pad: 'xbx' })).toThrow(/"xbox"/);
});

test.each([
  ['Turkish', { KeyI: 'ı', Quote: 'i' }, ['I', 'İ']],
  ['Turkish, with one key learnt', { Quote: 'i' }, ['İ']],
  ['Dvorak', { KeyG: 'i' }, ['I']],
  ['Greek', { KeyW: 'ς', KeyS: 'σ' }, ['ς', 'Σ']],
])('no two keys share a capital: %s', (_, keys, labels) => {
  const layout = new Map(Object.entries(keys));
  expect([...layout.keys()].map((code) => controlLabel(code, { layout }))).toEqual(labels);
});
