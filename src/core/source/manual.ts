import { oneOf, range, shape, text } from '../check/rules.js';
import {
  AXES,
  type AxisControl,
  BUTTONS,
  type ButtonControl,
  MOTIONS,
  type MotionControl,
  POINTER,
} from '../controls/names.js';
import { buttonRoute } from '../controls/route.js';
import { INTERNALS } from '../internals.js';
import { type Control, createHub, type Device, MOVED, type Source } from './hub.js';
import { createWheel } from './wheel.js';

/** A source that you drive. An event with no time goes to the next tick. */
export interface ManualSource extends Source {
  /** A wheel notch or a swipe is a whole tap and needs no release. */
  press(control: ButtonControl, time?: number): void;
  release(control: ButtonControl, time?: number): void;
  /** The control can no longer be watched. With no control, none can: that is lost focus. */
  cancel(control?: ButtonControl | AxisControl, time?: number): void;
  /** Sets an analog control: 0 to 1, or -1 to 1 for an axis. A value past the end counts as the end. */
  set(control: ButtonControl | AxisControl, value: number, time?: number): void;
  move(control: MotionControl, dx: number, dy: number, time?: number): void;
  /** Puts the pointer at these fractions of the element. Later presses happen there. */
  point(x: number, y: number, time?: number): void;
}

const KINDS = ['keyboard', 'mouse', 'touch', 'pad'] as const;
const NAMES = [...BUTTONS, ...AXES];
const finite = range(-Number.MAX_VALUE, Number.MAX_VALUE);
const knownMotion = oneOf(MOTIONS);

function kindOf(name: string): Device['kind'] {
  if (name.startsWith('Pad')) return 'pad';
  if (/^(Touch|Swipe)/.test(name)) return 'touch';
  return /^(Mouse|Wheel|Pointer)/.test(name) ? 'mouse' : 'keyboard';
}

/**
 * A source for tests and other platforms. It has one device of each kind; given a `device`, it has only that one,
 * and every control comes from it.
 */
export function manual(device?: { readonly kind: Device['kind']; readonly name?: string }): ManualSource {
  if (device !== undefined) shape({ kind: oneOf(KINDS), name: text }, 'kind')(device, 'device');
  const hub = createHub();
  const devices = (device ? [device.kind] : KINDS).map((kind) => ({
    kind,
    name: device?.name ?? kind,
    connected: true,
  }));
  const deviceOf = (name: string): Device => devices.find(({ kind }) => kind === kindOf(name)) ?? devices[0];
  const pointer = hub.get(deviceOf(POINTER), POINTER);
  const wheel = createWheel(hub, pointer.device);
  const motions = new Map(MOTIONS.map((name) => [name, hub.get(deviceOf(name), name)]));
  const targets = new Map<string, Target>();

  interface Target {
    readonly control: Control;
    readonly sign: number;
    readonly least: number;
    readonly instant: boolean;
  }

  function find(name: string): Target {
    let target = targets.get(name);
    if (!target) {
      oneOf(NAMES)(name, 'control');
      const signed = (AXES as string[]).includes(name);
      const { control, sign } = signed ? { control: name, sign: 1 } : buttonRoute(name, 0);
      const instant = /^(Wheel|Swipe)/.test(name);
      target = { control: hub.get(deviceOf(name), control), sign, least: signed ? -1 : 0, instant };
      targets.set(name, target);
    }
    return target;
  }

  function place(control: Control, time = -Infinity): void {
    hub.time = time;
    control.x = pointer.x;
    control.y = pointer.y;
  }

  function set(name: string, value: number, time?: number): void {
    const { control, sign, least, instant } = find(name);
    finite(value, 'value');
    place(control, time);
    // Letting go of one half of an axis leaves the other half alone.
    if (!value && !least && control.value * sign < 0) return;
    hub.set(control, Math.min(1, Math.max(least, value)) * sign + 0);
    if (instant) hub.set(control, 0);
  }

  const source: ManualSource = {
    devices,
    set,
    press: (name, time) => set(name, 1, time),
    release: (name, time) => set(name, 0, time),
    cancel(name, time = -Infinity) {
      hub.time = time;
      hub.cancel(name === undefined ? name : find(name).control);
    },
    move(name, dx, dy, time) {
      knownMotion(name, 'control');
      finite(dx, 'dx');
      finite(dy, 'dy');
      const control = motions.get(name) as Control;
      place(control, time);
      control.value = 1;
      control.dx = dx;
      control.dy = dy;
      if (control === wheel.motion) wheel.turn();
      else hub.emit(control, MOVED);
    },
    point(x, y, time = -Infinity) {
      finite(x, 'x');
      finite(y, 'y');
      hub.time = time;
      pointer.x = x;
      pointer.y = y;
      hub.emit(pointer, MOVED);
    },
  };
  return Object.assign(source, { [INTERNALS]: hub });
}
