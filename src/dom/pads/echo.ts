// On its desktop, a Steam Deck sends a key with each of these pad buttons, a few milliseconds before or after it. The
// second of the two is an echo: it is held, and is no press for whoever has had the first.

import { type Control, hears } from '../../core/source/control.js';
import type { Hub } from '../../core/source/source.js';
import { plays, pressFor } from '../audience.js';
import type { StrokeSink, Strokes } from '../strokes.js';

const KEYS: Readonly<Record<string, string>> = {
  PadSouth: 'Enter',
  PadEast: 'Escape',
  PadNorth: 'Space',
  PadStart: 'Escape',
  PadSelect: 'Tab',
};

/** In milliseconds. */
const LAG = 30;

const sends = ({ info }: Control, key: Control): boolean =>
  info.device === 'pad' && key.info.name === (info.direction ? `Arrow${info.direction}` : KEYS[info.name]);

/** The press that this one repeats, if its other half is down and went down at about `time` or later. */
export function originOf(hub: Hub, control: Control, time: number): Strokes | undefined {
  for (const other of (hub.sink as StrokeSink).strokes.values()) {
    if (other.isDown && other.at > time - LAG && (sends(control, other.control) || sends(other.control, control))) {
      return other;
    }
  }
  return undefined;
}

/** Makes a press of an echo that has been sent as held, for those who did not get its origin, such as another player. */
export function pressEcho(hub: Hub, echo: Control, { control, taken }: Strokes, time: number): void {
  pressFor(hub, echo, time, (listener) => !(hears(listener, control.device) && (taken || plays(listener, control))));
}
