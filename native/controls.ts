// SDL's numbers for keys, buttons and axes, and Tickwise's names for them.
import type { ButtonControl } from 'tickwise';

const names = (text: string): ButtonControl[] => text.split(' ') as ButtonControl[];
const each = (prefix: string, ends: Iterable<string | number>): string =>
  [...ends].map((end) => prefix + end).join(' ');
const functionKeys = (first: number): string =>
  each(
    'F',
    Array.from({ length: 12 }, (_, index) => first + index),
  );

/** Runs of consecutive scancodes, by the first of each. Below 256 these are the usages of USB's keyboard page. */
const RUNS = {
  4: each('Key', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'),
  30: each('Digit', '1234567890'),
  // The key beside Enter has one scancode on ANSI keyboards and the next on ISO ones. Browsers call both Backslash.
  40: 'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash Backslash',
  51: 'Semicolon Quote Backquote Comma Period Slash CapsLock',
  58: functionKeys(1),
  70: 'PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp',
  83: 'NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter',
  89: each('Numpad', '1234567890'),
  99: 'NumpadDecimal IntlBackslash ContextMenu',
  103: 'NumpadEqual',
  104: functionKeys(13),
  117: 'Help',
  127: 'AudioVolumeMute AudioVolumeUp AudioVolumeDown',
  133: 'NumpadComma',
  135: 'IntlRo KanaMode IntlYen Convert NonConvert',
  144: each('Lang', '12345'),
  182: 'NumpadParenLeft NumpadParenRight',
  224: 'ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight',
  258: 'MediaTrackNext MediaTrackPrevious MediaStop MediaPlayPause AudioVolumeMute',
  268: 'BrowserSearch BrowserHome BrowserBack BrowserForward',
  273: 'BrowserRefresh',
};

/** A scancode is a place on the keyboard, as a `KeyboardEvent.code` is, so bindings hold on any layout. */
export const KEYS = new Map(
  Object.entries(RUNS).flatMap(([first, run]) => names(run).map((key, index) => [+first + index, key] as const)),
);

/** SDL counts these from 1. */
export const MOUSE_BUTTONS = names('MouseLeft MouseMiddle MouseRight MouseBack MouseForward');

export const PAD_BUTTONS = names(
  'PadSouth PadEast PadWest PadNorth PadSelect PadHome PadStart PadLeftStick PadRightStick ' +
    'PadLeftBumper PadRightBumper PadUp PadDown PadLeft PadRight',
);

export const PAD_AXES = [
  'PadLeftX',
  'PadLeftY',
  'PadRightX',
  'PadRightY',
  'PadLeftTrigger',
  'PadRightTrigger',
] as const;
