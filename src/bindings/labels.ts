import { flag, ofType, oneOf, shape, text } from '../core/check/rules.js';
import { findControl } from '../core/controls/catalog.js';
import type { Device } from '../core/source/control.js';
import { type Localize, say, spellOut } from './words.js';

const FAMILIES = ['xbox', 'playstation', 'nintendo', 'generic'] as const;
export type PadFamily = (typeof FAMILIES)[number];

export interface LabelOptions {
  /** The letter of each key, from `watchLayout`. Default: those of a US keyboard. */
  readonly layout?: ReadonlyMap<string, string>;
  /** A pad, such as `input.lastDevice`, or its family. Default `'generic'`. */
  readonly pad?: Device | PadFamily;
  /** `'PadLeftStick'` is the stick's click, as it is in a button's bindings. */
  readonly click?: boolean;
  readonly localize?: Localize;
}

/** By name, or by the maker's USB id. Xbox comes first, because "Wireless Controller" alone is Sony's. */
const MAKERS: readonly (readonly [PadFamily, RegExp])[] = [
  ['xbox', /x-?box|xinput|(^|vendor: )0?45e\b/i],
  ['playstation', /playstation|dual ?(shock|sense)|\bps[345]\b|^wireless controller|(^|vendor: )0?54c\b/i],
  ['nintendo', /nintendo|joy-?con|^pro controller|switch|(^|vendor: )0?57e\b/i],
];

export function familyOf(pad: LabelOptions['pad']): PadFamily {
  if (typeof pad === 'string') return pad;
  return MAKERS.find(([, pattern]) => pad?.kind === 'pad' && pattern.test(pad.name))?.[0] ?? 'generic';
}

/** In the order of `FAMILIES`. */
const PAD_LABELS = new Map([
  ['PadSouth', ['A', 'Cross', 'B', 'Bottom button']],
  ['PadEast', ['B', 'Circle', 'A', 'Right button']],
  ['PadWest', ['X', 'Square', 'Y', 'Left button']],
  ['PadNorth', ['Y', 'Triangle', 'X', 'Top button']],
  ['PadLeftBumper', ['LB', 'L1', 'L', 'L1']],
  ['PadRightBumper', ['RB', 'R1', 'R', 'R1']],
  ['PadLeftTrigger', ['LT', 'L2', 'ZL', 'L2']],
  ['PadRightTrigger', ['RT', 'R2', 'ZR', 'R2']],
  ['PadLeftStick', ['LS', 'L3', 'LS', 'L3']],
  ['PadRightStick', ['RS', 'R3', 'RS', 'R3']],
  ['PadSelect', ['View', 'Share', '−', 'Select']],
  ['PadStart', ['Menu', 'Options', '+', 'Start']],
  ['PadHome', ['Guide', 'PS', 'Home', 'Home']],
]);

const LABELS = new Map(
  Object.entries({
    Backquote: '`',
    Backslash: '\\',
    BracketLeft: '[',
    BracketRight: ']',
    Comma: ',',
    Equal: '=',
    Minus: '-',
    Period: '.',
    Quote: "'",
    Semicolon: ';',
    Slash: '/',
    IntlBackslash: '<',
    IntlRo: 'Ro',
    IntlYen: '¥',
    Escape: 'Esc',
    Control: 'Ctrl',
    ControlLeft: 'Left Ctrl',
    ControlRight: 'Right Ctrl',
    NumpadAdd: 'Num +',
    NumpadSubtract: 'Num -',
    NumpadMultiply: 'Num *',
    NumpadDivide: 'Num /',
    NumpadDecimal: 'Num .',
    MouseMove: 'Mouse',
    Touch: 'Tap',
    TouchDrag: 'Drag',
    TouchPan: 'Pan',
  }),
);

const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/^(?:Key|Digit)(.)$|^(F\d+)$/, '$1$2'],
  [/^Numpad(.+)/, 'Num $1'],
  [/^Arrow(.+)/, '$1 arrow'],
  [/^(Shift|Alt|Meta)(.+)/, '$2 $1'],
  [/^Mouse(Left|Right|Middle)/, '$1 click'],
  [/^Pad(Left|Right)([XY])$/, '$1 stick $2'],
];

function english(control: string, options: LabelOptions): string {
  const info = findControl(control);
  const whole = info?.stick && !options.click;
  const known = whole ? undefined : PAD_LABELS.get(control)?.[FAMILIES.indexOf(familyOf(options.pad))];
  const [pattern, wording = ''] = REWORDINGS.find(([pattern]) => pattern.test(control)) ?? [];
  if (info?.custom) return spellOut(control.replaceAll(':', ' '));
  if (control === `Pad${info?.direction}`) return `D-pad ${info?.direction?.toLowerCase()}`;
  const made = pattern ? control.replace(pattern, wording) : spellOut(control.replace(/^Pad/, ''));
  return known ?? LABELS.get(control) ?? made;
}

function capital(letter: string, layout: ReadonlyMap<string, string>): string {
  // Turkish has a key for each of "ı" and "i", and their capitals are "I" and "İ". Its "i" is beside Enter.
  const locale = [...layout.values()].includes('ı') || layout.get('Quote') === 'i' ? 'tr' : 'en';
  const upper = letter.toLocaleUpperCase(locale);
  // The capital of "ß" is "SS", which is on no key, and that of the Greek "ς" is on the key of "σ".
  return upper.toLocaleLowerCase(locale) === letter ? upper : letter;
}

function labelOne(control: string, options: LabelOptions): string {
  const { layout, localize } = options;
  const letter = layout?.get(control);
  return layout && letter ? capital(letter, layout) : say(localize, english(control, options));
}

/** A control's or a chord's name for players, such as "Z" for `KeyW` on AZERTY and "Cross" for `PadSouth`. */
export function controlLabel(control: string | { readonly control: string }, options: LabelOptions = {}): string {
  const pad = typeof options.pad === 'string' ? oneOf(FAMILIES) : ofType('object');
  shape({ layout: ofType('object'), pad, click: flag, localize: ofType('function') })(options, 'label options');
  const name = typeof control === 'string' ? control : control?.control;
  text(name, 'control');
  const labels = name.split('+').map((part) => labelOne(part, options));
  return labels.join(' + ');
}
