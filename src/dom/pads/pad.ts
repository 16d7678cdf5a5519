import { PAD_AXES, PAD_BUTTONS } from '../../core/controls/names.js';
import { PRESS_AT } from '../../core/mapper/parts.js';
import { CANCELLED, CHANGED, type Control, type Device } from '../../core/source/hub.js';
import type { BrowserHub } from '../page.js';
import { HAT_CONTROLS, RawAxis } from './raw.js';

/** A gamepad. The object stays the same when the pad leaves and returns. */
export interface Pad extends Device {
  readonly kind: 'pad';
  /** Its place in `navigator.getGamepads()`. */
  readonly index: number;
  /** Whether the browser knows its layout. If not, it has only raw controls until `mapPad` gives it one. */
  readonly standard: boolean;
}

function emit(hub: BrowserHub, control: Control, change: number): void {
  const { translators } = hub;
  for (let i = 0; i < translators.length; i++) if (translators[i](control, change)) return;
  hub.emit(control, change);
}

/** Returns what reads one connection of a pad. With `away` it only takes note. Firefox's pads are live, so it copies. */
export function createPadReader(hub: BrowserHub, pad: Pad, first: Gamepad): (gamepad: Gamepad, away: boolean) => void {
  const { standard } = pad;
  const buttons = first.buttons.length;
  const rawAxes = Array.from(first.axes, (value = 0, i) => (standard && PAD_AXES[i] ? undefined : new RawAxis(value)));
  const hatAt = buttons + rawAxes.length;
  const controls = [
    ...Array.from(first.buttons, (_, i) => (standard && PAD_BUTTONS[i]) || `PadButton${i}`),
    ...rawAxes.map((raw, i) => (raw ? `PadAxis${i}` : PAD_AXES[i])),
    ...(standard ? [] : HAT_CONTROLS),
  ].map((name) => hub.get(pad, name));
  const now = new Float64Array(controls.length);
  const before = now.slice();

  return (gamepad, away) => {
    const { axes, buttons: states } = gamepad;
    now.fill(0);
    // Some pads set `pressed` and leave `value` at 0.
    for (let i = 0; i < buttons; i++) now[i] = states[i]?.value || +states[i]?.pressed || 0;
    for (let i = 0; i < rawAxes.length; i++) {
      const raw = rawAxes[i];
      now[buttons + i] = axes[i] || 0;
      if (!raw) continue;
      raw.value = now[buttons + i];
      raw.measure(hub);
      now[buttons + i] = raw.value;
      for (let way = 0; raw.hat >= 0 && hatAt + way < now.length; way++) now[hatAt + way] ||= raw.presses(way);
    }
    // The pad's `timestamp` is no guide to change: it can stay at 0.
    for (let i = 0; !away && i < controls.length; i++) {
      const control = controls[i];
      if (control.value === now[i]) continue;
      // What was held while the player was away comes back as a level, which a stick picks up, and not as a press.
      const wasHeld = !control.value && before[i] * Math.sign(now[i]) >= PRESS_AT;
      control.value = now[i];
      emit(hub, control, wasHeld ? CANCELLED : CHANGED);
    }
    before.set(now);
  };
}
