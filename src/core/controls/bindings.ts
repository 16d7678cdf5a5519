import type { AxisControl, ButtonControl, CustomControl, Modifier, MotionControl, StickControl } from './names.js';

/** A part of the element: x, y, width and height, in fractions. */
export type Region = readonly [x: number, y: number, width: number, height: number];

/** Controls joined by `+`, such as `'Control+KeyS'`. The last one presses it; the others must be held. */
type Chord = `${string}+${string}`;

type Pressable = ButtonControl | CustomControl;

export type ButtonBinding = Pressable | Chord | { readonly control: Pressable | Chord; readonly region?: Region };

/** How an analog control becomes a value. Set it on one binding, or on the action for all of them. */
interface AnalogOptions {
  /** Below this the control reads 0. Default 0.2. */
  readonly deadZone?: number;
  /** From this on the control reads 1. Default 0.95. */
  readonly saturation?: number;
  /** An exponent: above 1 gives finer control near the centre. Default 1. */
  readonly curve?: number;
  /** A factor. Those of the binding and the action multiply. Default 1. */
  readonly sensitivity?: number;
}

export interface AxisShape extends AnalogOptions {
  readonly invert?: boolean;
}

export interface MotionSettings {
  /** A factor. Those of the binding and the action multiply. Default 1. */
  readonly sensitivity?: number;
  readonly invertX?: boolean;
  readonly invertY?: boolean;
}

export interface StickShape extends AnalogOptions, MotionSettings {
  /** `'radial'` (default) measures the stick's tilt; `'axial'` measures x and y apart. */
  readonly deadZoneShape?: 'radial' | 'axial';
  /** Snaps to 4 or 8 directions. 0, the default, does not snap. */
  readonly snap?: 0 | 4 | 8;
}

type Directions<Name extends string> = { readonly [Direction in Name]?: readonly ButtonBinding[] };
type AnalogControl = AxisControl | 'PadLeftTrigger' | 'PadRightTrigger' | CustomControl;

export type AxisBinding =
  AnalogControl | (AxisShape & { readonly control: AnalogControl }) | (AxisShape & Directions<'negative' | 'positive'>);

export type StickBinding =
  | StickControl
  | (StickShape & { readonly control: StickControl })
  | (StickShape & Directions<'up' | 'down' | 'left' | 'right'>);

export type MotionBinding =
  | MotionControl
  | CustomControl
  | StickControl
  | (StickShape & { readonly control: StickControl })
  | (MotionSettings & { readonly control: MotionControl | CustomControl; readonly region?: Region });

type IsChord<Text> = Text extends `${infer Held}+${infer Rest}`
  ? string extends Held
    ? true
    : Held extends Modifier | Pressable
      ? IsChord<Rest>
      : false
  : Text extends Pressable
    ? true
    : false;

type BindingKey =
  | keyof StickShape
  | keyof AxisShape
  | ('control' | 'region' | 'negative' | 'positive' | 'up' | 'down' | 'left' | 'right');

/** Turns a misspelt chord or key into `never`. A union of all chords would be too large for the compiler. */
export type Checked<Given> = Given extends Chord
  ? IsChord<Given> extends true
    ? Given
    : never
  : Given extends readonly unknown[]
    ? { readonly [Index in keyof Given]: Checked<Given[Index]> }
    : Given extends object
      ? { readonly [Key in keyof Given]: Key extends BindingKey ? Checked<Given[Key]> : never }
      : Given;
