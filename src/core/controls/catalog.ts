import { oneOf } from '../check/rules.js';
import {
  DIRECTIONS,
  HAND_SWIPE,
  KEYS,
  MODIFIERS,
  MOUSE_BUTTONS,
  type Modifier,
  PAD_BUTTONS,
  PAGE_POINTER,
  POINTER,
  RAW_AXES,
  RAW_BUTTONS,
  TOUCH_POINTER,
} from './names.js';

export const DEVICE_KINDS = ['keyboard', 'mouse', 'touch', 'pad'] as const;
type DeviceKind = (typeof DEVICE_KINDS)[number];

/** What a control can be bound as. */
export type Shape = 'button' | 'axis' | 'stick' | 'motion';

/** What a control's name means. No other file takes a name apart. */
export interface ControlInfo extends Readonly<Partial<Record<Shape, boolean>>> {
  readonly name: string;
  /** The kind of device that has it. A custom control counts as a pad's. */
  readonly device: DeviceKind;
  /** The control that sends its events: itself, or for half of an axis, that axis. */
  readonly base: string;
  /** -1 for the negative half of an axis, else 1. */
  readonly sign: number;
  /** It runs from -1 to 1, and not from 0. */
  readonly signed?: boolean;
  /** It has values between up and down. */
  readonly analog?: boolean;
  /** A press is a whole tap, as a wheel notch or a swipe is, so it is never held. */
  readonly instant?: boolean;
  /** It takes two fingers, on a screen or a trackpad. */
  readonly twoFingers?: boolean;
  /** It belongs to a pad whose layout the browser does not know. */
  readonly raw?: boolean;
  /** It belongs to a source of the game's own, and its name has a colon. */
  readonly custom?: boolean;
  /** For a modifier key, and for the name that stands for either side. */
  readonly modifier?: Modifier;
  /** For an arrow key, a d-pad or hat, a swipe, a wheel notch or a stick's direction. */
  readonly direction?: (typeof DIRECTIONS)[number];
  /** For an axis: its negative and its positive half. */
  readonly halves?: readonly string[];
  /** For a stick: its x and its y axis. */
  readonly axes?: readonly string[];
  /** For a stick's axes and their halves: that stick. */
  readonly partOf?: string;
}

type Traits = Partial<ControlInfo>;

// Every entry has every key, so that the code that reads them on each event meets one hidden class.
const entry = (name: string, device: DeviceKind, traits: Traits): ControlInfo => ({
  name,
  device,
  base: name,
  sign: 1,
  button: false,
  axis: false,
  motion: false,
  signed: false,
  instant: false,
  modifier: undefined,
  ...traits,
});

function builtIn(): Map<string, ControlInfo> {
  const all = new Map<string, ControlInfo>();
  function add(device: DeviceKind, names: readonly string[], traits: Traits = { button: true }): void {
    for (const name of names) all.set(name, entry(name, device, { ...all.get(name), ...traits }));
  }
  function addDirections(device: DeviceKind, prefix: string, traits?: Traits): void {
    for (const direction of DIRECTIONS) add(device, [prefix + direction], { button: true, direction, ...traits });
  }
  function addAxis(base: string, halves: string[], traits: Traits): void {
    add('pad', [base], { axis: true, signed: true, analog: true, halves, ...traits });
    for (const i of [0, 1]) add('pad', [halves[i]], { button: true, analog: true, base, sign: i * 2 - 1, ...traits });
  }

  add('keyboard', KEYS);
  addDirections('keyboard', 'Arrow');
  for (const modifier of MODIFIERS) add('keyboard', [modifier, `${modifier}Left`, `${modifier}Right`], { modifier });
  add('mouse', MOUSE_BUTTONS);
  add('mouse', [POINTER, PAGE_POINTER], {});
  add('touch', [TOUCH_POINTER, HAND_SWIPE], {});
  add('mouse', ['MouseMove', 'Wheel'], { motion: true });
  addDirections('mouse', 'Wheel', { instant: true });
  add('touch', ['Touch']);
  add('touch', ['TouchDrag', 'TouchPan'], { motion: true });
  add('touch', ['Pinch', 'Twist'], { motion: true, twoFingers: true });
  addDirections('touch', 'Swipe', { instant: true });
  add('pad', PAD_BUTTONS);
  addDirections('pad', 'Pad');
  for (const side of ['PadLeft', 'PadRight']) {
    const partOf = `${side}Stick`;
    add('pad', [`${side}Trigger`], { axis: true, analog: true });
    add('pad', [partOf], { stick: true, axes: [`${side}X`, `${side}Y`] });
    addDirections('pad', partOf);
    addAxis(`${side}X`, [`${partOf}Left`, `${partOf}Right`], { partOf });
    addAxis(`${side}Y`, [`${partOf}Up`, `${partOf}Down`], { partOf });
  }
  add('pad', RAW_BUTTONS, { button: true, raw: true });
  addDirections('pad', 'PadHat', { raw: true });
  for (const axis of RAW_AXES) addAxis(axis, [`${axis}Minus`, `${axis}Plus`], { raw: true });
  return all;
}

const CATALOG: ReadonlyMap<string, ControlInfo> = /* @__PURE__ */ builtIn();

/** A name with a colon is a custom control, of a source made by `createSource`. A plus sign would make it a chord. */
export const findControl = (name: string): ControlInfo | undefined =>
  CATALOG.get(name) ??
  (typeof name === 'string' && name.includes(':') && !name.includes('+')
    ? entry(name, 'pad', { button: true, axis: true, motion: true, signed: true, custom: true })
    : undefined);

export type ControlTest = (info: ControlInfo) => unknown;

/** The names of the built-in controls that pass `test`. */
export const controlNames = (test: ControlTest): string[] => [...CATALOG.values()].filter(test).map(({ name }) => name);

/** Looks a name up, and refuses it unless it passes `test`. */
export function checkControl(name: string, test: ControlTest, label = 'control'): ControlInfo {
  const info = findControl(name);
  return info && test(info) ? info : (oneOf(controlNames(test))(name, label) as never);
}

export const isButton: ControlTest = (info) => info.button;

/** The name that binds one side of a control to a button: `PadLeftStickUp` for the negative side of `PadLeftY`. */
export const buttonName = (info: ControlInfo, side: number): string => info.halves?.[side < 0 ? 0 : 1] ?? info.name;
