import { findControl } from '../../core/controls/catalog.js';
import { PAD_AXES, PAD_BUTTONS } from '../../core/controls/names.js';
import type { Device } from '../../core/source/control.js';
import { sideAfter } from '../../core/source/press.js';
import type { PageSink } from '../../core/source/sink.js';
import { HAT_CONTROLS, RawAxis } from './raw.js';

/** A gamepad. The object stays the same when the pad leaves and returns. */
export interface Pad extends Device {
  readonly kind: 'pad';
  /** Its place in `navigator.getGamepads()`. */
  readonly index: number;
  /** Whether the browser knows its layout. If not, it has only raw controls until `mapPad` gives it one. */
  readonly standard: boolean;
}

/** A control that a raw one drives, and the side of the raw one that does. */
export interface Target {
  readonly name: string;
  readonly sign: number;
}

/** Gives the controls that each raw one drives, or nothing for a pad that it does not fit. */
export type PadLayout = (pad: Pad) => ReadonlyMap<string, readonly Target[]> | undefined;

/** The layouts that `mapPad` has added to each source, latest first. */
export const LAYOUTS = new WeakMap<PageSink, readonly PadLayout[]>();

export function layoutOf(sink: PageSink, pad: Pad): ReturnType<PadLayout> {
  const layouts = LAYOUTS.get(sink);
  for (let i = 0; layouts && i < layouts.length; i++) if (layouts[i](pad)) return layouts[i](pad);
  return undefined;
}

/** Returns what reads one connection of a pad. With `away` it only takes note. Firefox's pads are live, so it copies. */
export function createPadReader(
  sink: PageSink,
  pad: Pad,
  first: Gamepad,
): (gamepad: Gamepad, time: number, away: boolean) => void {
  const { standard } = pad;
  const buttons = first.buttons.length;
  const rawAxes = Array.from(first.axes, (value = 0, i) => (standard && PAD_AXES[i] ? undefined : new RawAxis(value)));
  const hatAt = buttons + rawAxes.length;
  const names = [
    ...Array.from(first.buttons, (_, i) => (standard && PAD_BUTTONS[i]) || `PadButton${i}`),
    ...rawAxes.map((raw, i) => (raw ? `PadAxis${i}` : PAD_AXES[i])),
    ...(standard ? [] : HAT_CONTROLS),
  ];
  const unmapped = names.map((name): Target[] => (findControl(name) ? [{ name, sign: 1 }] : []));
  const now = new Float64Array(names.length);
  const before = now.slice();

  return (gamepad, time, away) => {
    const { axes, buttons: states } = gamepad;
    now.fill(0);
    // Some pads set `pressed` and leave `value` at 0.
    for (let i = 0; i < buttons; i++) now[i] = states[i]?.value || +states[i]?.pressed || 0;
    for (let i = 0; i < rawAxes.length; i++) {
      const raw = rawAxes[i];
      now[buttons + i] = raw ? raw.measure(axes[i] || 0, time) : axes[i] || 0;
      for (let way = 0; raw && raw.hat >= 0 && hatAt + way < now.length; way++) now[hatAt + way] ||= raw.presses(way);
    }
    const layout = layoutOf(sink, pad);
    // The pad's `timestamp` is no guide to change: it can stay at 0.
    for (let i = 0; !away && i < names.length; i++) {
      const targets = layout?.get(names[i]) ?? unmapped[i];
      for (let t = 0; t < targets.length; t++) {
        const { name, sign } = targets[t];
        const { value } = sink.control(pad, name);
        if (value === now[i] * sign) continue;
        // What was held while the player was away comes back as a level, which a stick picks up, and not as a press.
        const wasHeld = !value && sideAfter(0, before[i]) === Math.sign(now[i]);
        (wasHeld ? sink.found : sink.set)(pad, name, now[i] * sign, time);
      }
    }
    before.set(now);
  };
}
