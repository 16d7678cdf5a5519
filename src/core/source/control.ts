import type { ControlInfo } from '../controls/catalog.js';

/** A keyboard, mouse, touch surface or gamepad. The object stays the same when a pad leaves and returns. */
export interface Device {
  readonly kind: 'keyboard' | 'mouse' | 'touch' | 'pad';
  /** For a pad, the model's name as the platform gives it. */
  readonly name: string;
  readonly connected: boolean;
}

/** What an event says of its control. */
export interface Reading {
  /** 0 to 1, or -1 to 1 for an axis. The pointer has 1 until it is cancelled. */
  readonly value: number;
  /** The side to which it is pressed: 1, -1 for the negative half of an axis, or 0 for up. */
  readonly side: number;
  readonly time: number;
  /** Where the pointer is, or where the press or drag began, in fractions of the element. */
  readonly x: number;
  readonly y: number;
  /** How far it moved. For the pointer `dx` is the element's width over its height, or 0 if that is not known. */
  readonly dx: number;
  readonly dy: number;
}

/** One physical control, as of its latest event. Listeners copy what they need, so an event allocates nothing. */
export interface Control extends Reading {
  readonly device: Device;
  /** The same object for all the controls of one finger. For any other control it is the device. */
  readonly port: object;
  readonly info: ControlInfo;
}

export type Change =
  /** Its value crossed the press point. */
  | 'pressed'
  /** Its value changed in any other way, which includes a release. */
  | 'changed'
  /** It was already held when the source first saw it. Axes and sticks follow it, and no button is pressed. */
  | 'found'
  /** Its release might be missed, as on lost focus, so it is released now. */
  | 'cancelled'
  /** A finger that is down has moved too far for a tap. */
  | 'strayed'
  /** A finger is down, and it or another has strayed while both were. */
  | 'pinched'
  | 'moved'
  /** A move that does not show that the device is in use: a bumped mouse, or the pointer's position. */
  | 'nudged'
  /** A press that went to the page, such as a letter typed in a field. Only diagnostics care. */
  | 'withheld';

/** Whether an input, a player or a menu listens to the device. */
export const hears = ({ devices }: { readonly devices?: readonly Device[] }, device: Device): boolean =>
  devices?.includes(device) ?? true;

export const isMove = (change: Change): boolean => change === 'moved' || change === 'nudged';

/** Neither a drifting stick, a held one nor a nudged mouse shows that its device is in use. */
export const isUse = (change: Change): boolean => change === 'pressed' || change === 'moved';

/** Puts the device first in the list, and says whether it was not. A keyboard and a mouse take turns all the time. */
export function moveToFront(used: Device[], device: Device): boolean {
  if (used[0] === device) return false;
  const at = used.indexOf(device);
  for (let i = at < 0 ? used.length : at; i > 0; i--) used[i] = used[i - 1];
  used[0] = device;
  return true;
}

export type Writable<Of> = { -readonly [Key in keyof Of]: Of[Key] };
