import type { Control, Device } from '../core/source/control.js';
import type { Hub } from '../core/source/source.js';
import { layoutOf, type Pad } from '../dom/pads/pad.js';

/** The controls of a pad that has a mapping, the game's or the player's. */
export const mappedControls = (hubs: readonly Hub[], pad: Device): string[] =>
  hubs.flatMap(({ sink }) => layoutOf(sink, pad as Pad) ?? []).flatMap(({ size, names }) => (size ? names : []));

/** Neither the browser, the game nor the player has given this pad the standard names. */
export const isUnknown = (hubs: readonly Hub[], pad: Device): boolean =>
  (pad as Pad).standard === false && !mappedControls(hubs, pad).length;

export const isRawButton = ({ info }: Control): boolean => !!info.raw && !info.signed && !info.direction;

/** What nearly every pad has in these places, so that one can work a menu before it is set up. */
const USUAL: Readonly<Record<string, string>> = {
  PadButton0: 'PadSouth',
  PadButton1: 'PadEast',
  PadAxis0Minus: 'PadLeft',
  PadAxis0Plus: 'PadRight',
  PadAxis1Minus: 'PadUp',
  PadAxis1Plus: 'PadDown',
};

export const usualName = (raw: string): string => USUAL[raw] ?? raw.replace('Hat', '');
