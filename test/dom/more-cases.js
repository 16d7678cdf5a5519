// Other instances of the kinds of fault in fixtures/cases.json, and proof that one platform's rule spares the others.

const down = (code, more) => ({ event: 'keydown', code, ...more });
const up = (code, more) => ({ event: 'keyup', code, ...more });
const mouse = (type, button, buttons, more) => ({ event: `pointer${type}`, button, buttons, ...more });
const finger = (type, pointerId, more) => ({ event: `pointer${type}`, pointerType: 'touch', pointerId, ...more });
const wheel = (deltaY, more) => ({ event: 'wheel', deltaY, ...more });
const pad = (state) => ({ pads: [state] });
const BLUR = { event: 'blur' };
const FOCUS = { event: 'focus' };

const NOTHING = { presses: 0, releases: 0, down: false };
const HELD = { presses: 1, releases: 0, down: true };
const CANCELLED = { presses: 1, releases: 1, cancels: 1, down: false };
const taps = (count) => ({ presses: count, releases: count, cancels: 0, down: false });
/** What the case's first and second control must show. */
const see = (a, b) => ({ expect: b ? { a, b } : { a } });

export const MORE_CASES = [];

function add(platforms, name, [a, b], ...steps) {
  for (const platform of platforms.split(' ')) {
    MORE_CASES.push({ name: `${name} (${platform})`, platform, buttons: b ? { a: [a], b: [b] } : { a: [a] }, steps });
  }
}

const META = { metaKey: true };
const CTRL = { ctrlKey: true };
const SHIFT = { shiftKey: true };

add(
  'linux windows',
  'Meta lifts no other key',
  ['KeyA'],
  down('KeyA'),
  down('MetaLeft', META),
  down('KeyA', META),
  up('MetaLeft'),
  see(HELD),
);
add(
  'mac ios',
  'right Command hides keyups too, but not of modifiers',
  ['KeyA', 'ShiftLeft'],
  down('ShiftLeft', SHIFT),
  down('MetaRight', { ...META, ...SHIFT }),
  down('KeyA', { ...META, ...SHIFT }),
  down('KeyA', { ...META, ...SHIFT, repeat: true }),
  up('MetaRight', SHIFT),
  see(CANCELLED, HELD),
);
add(
  'mac',
  'a Command whose keyup was lost takes its keys with it',
  ['KeyA'],
  down('MetaLeft', META),
  down('KeyA', META),
  mouse('move', -1, 0, { on: 'page' }),
  see(CANCELLED),
);
add('linux windows', 'CapsLock can be held', ['CapsLock'], down('CapsLock'), see(HELD), up('CapsLock'), see(taps(1)));
add(
  'linux mac',
  'left Control before right Alt is real',
  ['ControlLeft', 'AltRight'],
  down('ControlLeft', { ...CTRL, ago: 0 }),
  down('AltRight', { ...CTRL, ago: 0 }),
  see(HELD, HELD),
);
add(
  'windows',
  'a real left Control counts',
  ['ControlLeft'],
  down('ControlLeft', CTRL),
  see(HELD),
  up('ControlLeft'),
  down('ControlLeft', CTRL),
  up('ControlLeft'),
  see(taps(2)),
);
add(
  'windows',
  'left Control held well before right Alt is real',
  ['ControlLeft'],
  down('ControlLeft', { ...CTRL, ago: 90 }),
  down('AltRight', { ...CTRL, ago: 0 }),
  see(HELD),
);
add(
  'windows',
  'left Control is in time for its chord',
  ['Control+KeyS', 'KeyS'],
  down('ControlLeft', CTRL),
  down('KeyS', { ...CTRL, prevented: true }),
  see(HELD, NOTHING),
);
add(
  'windows',
  'left Control just before a blur does not stick',
  ['ControlLeft'],
  down('ControlLeft', CTRL),
  BLUR,
  see(CANCELLED),
);
add(
  'windows',
  'a held AltGr is no Control, even where the flags say so',
  ['ControlLeft', 'Control+KeyQ'],
  down('ControlLeft', { ...CTRL, ago: 0 }),
  down('AltRight', { ...CTRL, altKey: true, ago: 0 }),
  down('ControlLeft', { ...CTRL, altKey: true, repeat: true }),
  see(NOTHING),
  down('KeyQ', { ...CTRL, altKey: true }),
  see(NOTHING, NOTHING),
);
add(
  'linux',
  'AltGr stays held though it raises no Alt flag',
  ['AltRight'],
  down('AltRight', { key: 'AltGraph' }),
  down('KeyQ'),
  mouse('move', -1, 0),
  see(HELD),
);
add(
  'windows',
  'either Shift may be the one whose keyup comes',
  ['ShiftLeft', 'ShiftRight'],
  down('ShiftRight', SHIFT),
  down('ShiftLeft', SHIFT),
  up('ShiftLeft'),
  see(taps(1), taps(1)),
);
add(
  'linux windows mac',
  'a later key releases a lost Alt',
  ['AltLeft'],
  down('AltLeft', { altKey: true }),
  down('KeyA'),
  see(taps(1)),
);
add(
  'linux',
  'a later wheel turn releases a lost Control',
  ['ControlRight'],
  down('ControlRight', CTRL),
  wheel(120),
  see(taps(1)),
);
add(
  'android',
  'a touch says nothing about modifiers',
  ['ShiftLeft'],
  down('ShiftLeft', SHIFT),
  finger('down', 2),
  finger('move', 2),
  see(HELD),
);
add(
  'linux',
  'a modifier held before the focus came completes a chord',
  ['Control+KeyS', 'ControlLeft'],
  down('KeyS', CTRL),
  up('KeyS', CTRL),
  up('ControlLeft'),
  down('KeyS'),
  see(taps(1), NOTHING),
);
add('linux', 'an old name for Meta', ['MetaLeft'], down('OSLeft', META), up('OSLeft'), see(taps(1)));
add(
  'linux windows',
  'a PrintScreen with both events is one press',
  ['PrintScreen'],
  down('PrintScreen'),
  up('PrintScreen'),
  see(taps(1)),
);
add(
  'windows',
  'a dead key can be held',
  ['Equal'],
  down('Equal', { key: 'Dead' }),
  see(HELD),
  up('Equal', { key: 'Dead' }),
  see(taps(1)),
);
add(
  'linux mac',
  'a dead key that does send its keyup is one press',
  ['Equal'],
  down('Equal', { key: 'Dead' }),
  down('Equal', { key: 'Dead', repeat: true }),
  up('Equal'),
  see(taps(1)),
);
add(
  'windows',
  'the Japanese mode keys send no keyup',
  ['Backquote', 'KanaMode'],
  down('Backquote', { key: 'Zenkaku' }),
  down('Backquote', { key: 'Hankaku' }),
  down('KanaMode', { key: 'Hiragana' }),
  see(taps(2), taps(1)),
);
add(
  'windows',
  'a bound Alt opens no menu',
  ['AltLeft'],
  down('AltLeft', { altKey: true }),
  up('AltLeft', { prevented: true }),
  see(taps(1)),
);
add(
  'windows',
  'key code 229 outside a field is still a key',
  ['KeyW'],
  down('KeyW', { key: 'Process', keyCode: 229 }),
  see(HELD),
);
add(
  'mac',
  'a Command shortcut keeps its default',
  ['KeyR'],
  down('MetaLeft', META),
  down('KeyR', { ...META, prevented: false }),
);
add(
  'linux',
  'a handler of the page cannot hide a keyup',
  ['KeyW'],
  { pageHandler: 'keyup', calls: 'stopPropagation' },
  down('KeyW'),
  up('KeyW'),
  see(taps(1)),
);
add(
  'linux',
  'a key that the page prevented still counts',
  ['KeyW'],
  { pageHandler: 'keydown', calls: 'preventDefault' },
  down('KeyW'),
  see(HELD),
);
for (const focus of ['area', 'editor', 'select', 'shadowField']) {
  add(
    'linux',
    `typing in the ${focus} does not play`,
    ['KeyP'],
    { focus },
    down('KeyP', { prevented: false }),
    see(NOTHING),
  );
}
add(
  'linux',
  'a slider takes the arrows and leaves the letters',
  ['ArrowLeft', 'KeyA'],
  { focus: 'slider' },
  down('Tab'),
  down('ArrowLeft', { prevented: false }),
  down('KeyA'),
  see(NOTHING, HELD),
);

add(
  'android',
  'a keydown in a hidden page does not stick',
  ['KeyD'],
  { hidden: true },
  down('KeyD'),
  see(NOTHING),
  { hidden: false },
  down('KeyD'),
  see(HELD),
);
add(
  'linux',
  'losing focus cancels the mouse and fingers',
  ['MouseLeft', 'Touch'],
  mouse('down', 0, 1),
  finger('down', 2),
  BLUR,
  see(CANCELLED, CANCELLED),
  mouse('move', -1, 1),
  finger('move', 2),
  finger('up', 2),
  see(CANCELLED, CANCELLED),
);
add('linux', 'the click that brings the focus back counts', ['MouseLeft'], BLUR, mouse('down', 0, 1), FOCUS, see(HELD));
add(
  'linux',
  'a menu elsewhere on the page cancels too',
  ['KeyW', 'MouseRight'],
  down('KeyW'),
  { event: 'contextmenu', on: 'page', prevented: false },
  see(CANCELLED, NOTHING),
);
add(
  'linux',
  'a menu that the page prevents cancels nothing',
  ['KeyW'],
  { pageHandler: 'contextmenu', calls: 'preventDefault' },
  down('KeyW'),
  { event: 'contextmenu' },
  see(HELD),
);
add(
  'linux',
  'a press after the menu is not cancelled with it',
  ['KeyW'],
  { event: 'contextmenu' },
  down('KeyW'),
  see(HELD),
);
add('linux', 'a native drag cancels', ['KeyW'], down('KeyW'), { event: 'dragstart', on: 'page' }, see(CANCELLED));
add(
  'linux',
  'taking the lock cancels nothing, and losing it spares pads',
  ['KeyW', 'PadSouth'],
  down('KeyW'),
  pad({ buttons: { 0: 1 } }),
  { lock: true },
  see(HELD, HELD),
  { lock: false },
  see(CANCELLED, HELD),
);

add(
  'linux',
  'the side buttons are bits 8 and 16, and do not navigate',
  ['MouseBack', 'MouseForward'],
  mouse('down', 3, 8),
  mouse('move', 4, 24),
  mouse('move', 3, 16),
  { event: 'mouseup', button: 3, prevented: true },
  see(taps(1), HELD),
);
add(
  'linux',
  'a drag that began elsewhere presses nothing',
  ['MouseLeft'],
  mouse('down', 0, 1, { on: 'page' }),
  mouse('move', -1, 1),
  see(NOTHING),
);
add(
  'linux',
  'a release that was never seen ends at the next move',
  ['MouseLeft'],
  mouse('down', 0, 1),
  mouse('move', -1, 0, { on: 'page' }),
  see(CANCELLED),
);
add(
  'linux',
  'a release that was never seen costs no press',
  ['MouseLeft'],
  mouse('down', 0, 1),
  mouse('down', 0, 1),
  see({ presses: 2, down: true }),
);
add(
  'linux',
  'a cancelled mouse is a cancel',
  ['MouseLeft'],
  mouse('down', 0, 1),
  mouse('cancel', 0, 0),
  see(CANCELLED),
);
add(
  'linux',
  'a press keeps its default, so a frame can take the focus',
  ['MouseLeft'],
  mouse('down', 0, 1, { prevented: false }),
  { event: 'mousedown', prevented: false },
);
add(
  'android',
  'a finger does not release the mouse',
  ['MouseLeft'],
  mouse('down', 0, 1),
  finger('down', 2),
  finger('up', 2),
  finger('up', 9),
  see(HELD),
);
add(
  'android',
  'a long press opens no menu',
  ['Touch'],
  finger('down', 2),
  { event: 'contextmenu', prevented: true },
  see(HELD),
);
add(
  'ios',
  'one cancelled finger leaves the other down',
  ['Touch'],
  finger('down', 0),
  finger('down', 2 ** 31 - 1),
  finger('cancel', 0),
  see({ presses: 2, releases: 0, down: true }),
);
const PEN = { pointerType: 'pen', pointerId: 5 };
add(
  'windows',
  'a pen is a finger where touch is bound',
  ['Touch', 'MouseLeft'],
  mouse('move', -1, 0, PEN),
  mouse('down', 0, 1, PEN),
  mouse('up', 0, 0, PEN),
  see(taps(1), NOTHING),
);
add(
  'windows',
  'a pen is the mouse where only that is bound',
  ['MouseLeft'],
  mouse('down', 0, 1, PEN),
  mouse('up', 0, 0, PEN),
  see(taps(1)),
);

for (const pixels of [53, 68, 100, 114, 120, 180]) {
  const notch = wheel(pixels, { wheelDeltaY: -120 });
  add(
    'linux',
    `notches of ${pixels} pixels, alone and merged`,
    ['WheelDown'],
    notch,
    notch,
    see(taps(2)),
    wheel(3 * pixels, { wheelDeltaY: -360 }),
    see(taps(5)),
  );
}
add(
  'linux',
  'a notch of six lines is one press',
  ['WheelDown'],
  wheel(6, { deltaMode: 1, wheelDeltaY: -120 }),
  see(taps(1)),
);
add(
  'mac',
  'a trackpad is no storm',
  ['WheelDown'],
  ...Array(50).fill(wheel(4, { wheelDeltaY: -12 })),
  wheel(40, { wheelDeltaY: -120 }),
  see(taps(2)),
);
add('mac', 'Shift does not turn the wheel sideways', ['WheelDown'], wheel(0, { deltaX: 120, ...SHIFT }), see(taps(1)));
add('mac', 'a pinch is left to the browser', ['WheelUp'], wheel(-120, { ...CTRL, prevented: false }), see(NOTHING));
add(
  'linux',
  'Control and the wheel still zoom',
  ['WheelUp'],
  down('ControlLeft', CTRL),
  wheel(-120, { ...CTRL, prevented: false }),
  see(taps(1)),
);
add(
  'linux',
  'a chord takes the zoom',
  ['Control+WheelUp'],
  down('ControlLeft', CTRL),
  wheel(-120, { ...CTRL, prevented: true }),
  see(taps(1)),
);

add(
  'linux',
  'a pad held through lost focus is not pressed again',
  ['PadSouth', 'PadLeftStickUp'],
  pad({ buttons: { 0: 1 }, axes: { 1: -1 } }),
  BLUR,
  see(CANCELLED, CANCELLED),
  FOCUS,
  see(CANCELLED, CANCELLED),
  pad({}),
  see(CANCELLED),
  pad({ buttons: { 0: 1 } }),
  see({ presses: 2, down: true }),
);
add(
  'linux',
  'a pad does not play while the player is away',
  ['PadSouth'],
  pad({}),
  BLUR,
  pad({ buttons: { 0: 1 } }),
  see(NOTHING),
  FOCUS,
  see(NOTHING),
);
add(
  'linux',
  'a pad swapped between two polls is cancelled',
  ['PadSouth'],
  pad({ id: 'One', buttons: { 0: 1 } }),
  pad({ id: 'Other' }),
  see(CANCELLED),
);
add(
  'linux',
  'a pad that is listed as gone is cancelled',
  ['PadSouth'],
  pad({ buttons: { 0: 1 } }),
  pad({ buttons: { 0: 1 }, connected: false }),
  see(CANCELLED),
);
add(
  'linux',
  'a pad that may no longer be read is cancelled',
  ['PadSouth'],
  pad({ buttons: { 0: 1 } }),
  { pads: 'throws' },
  see(CANCELLED),
);
add('linux', 'a pad behind empty places works', ['PadStart'], { pads: [null, null, { buttons: { 9: 1 } }] }, see(HELD));

MORE_CASES.push({
  name: 'a game can leave every default alone',
  platform: 'linux',
  options: { preventDefault: false },
  buttons: { a: ['Space', 'WheelDown', 'MouseRight'] },
  steps: [
    down('Space', { prevented: false }),
    wheel(120, { prevented: false }),
    { event: 'contextmenu', prevented: false },
    see({ presses: 2 }),
  ],
});
