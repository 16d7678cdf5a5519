import { oneOf, range, refuse, text } from '../check/rules.js';
import { type ControlInfo, type ControlTest, checkControl, DEVICE_KINDS, findControl } from '../controls/catalog.js';
import {
  type AxisControl,
  type ButtonControl,
  type CustomControl,
  type MotionControl,
  POINTER,
} from '../controls/names.js';
import type { Change, Control, Device, Writable } from './control.js';
import { sideAfter } from './press.js';
import { countNotches, WHEEL_BUTTONS } from './wheel.js';

export interface DeviceOptions {
  readonly kind: Device['kind'];
  /** Default: its kind. */
  readonly name?: string;
}

/** One finger on a device, with a position and a `'Touch'` of its own. */
export interface Finger {
  readonly device: Device;
}

/** Where a source sends its events. `time` is in milliseconds on the loop's clock; with none, the next tick takes it. */
export interface Sink<Level = ButtonControl | AxisControl | CustomControl, Motion = MotionControl | CustomControl> {
  /** Adds a device. One of the same kind and name that was disconnected comes back as the same object. */
  connect(device: DeviceOptions): Device;
  /** Cancels what the device holds. Its events are ignored until it is connected again. */
  disconnect(device: Device, time?: number): void;
  /** Sets a control: 0 to 1, or -1 to 1 for an axis or a custom control. Setting the value that it has does nothing. */
  set(device: Device | Finger, control: Level, value: number, time?: number): void;
  /** `'Wheel'` moves in notches, and also presses `'WheelUp'` and the like. */
  move(device: Device | Finger, control: Motion, dx: number, dy: number, time?: number): void;
  /**
   * Puts the pointer at these fractions of the element. Later presses and releases happen there. `aspect` is the
   * element's width over its height.
   */
  point(device: Device | Finger, x: number, y: number, time?: number, aspect?: number): void;
  /** Its release would be missed, so it ends as `cancelled`. With no control, all of the device's; with no device, all. */
  cancel(device?: Device | Finger, control?: Level, time?: number): void;
  /** What to pass in place of the device, for one of several fingers on it. `index` runs from 0 to 255. */
  finger(device: Device, index: number): Finger;
}

/** The sink, with what only a source on a page needs. */
export interface PageSink extends Sink<string, string> {
  readonly devices: readonly Device[];
  readonly controls: readonly Control[];
  /** Finds a control, or makes it. One that is never held is placed where an event on it would happen now. */
  control(device: Device | Finger, name: string): Control;
  /** As `set`, for a control that was held already when it came into view. */
  found(device: Device, control: string, value: number, time?: number): void;
  /** As `move`, for a movement too small to show that the device is in use. */
  nudge(device: Device | Finger, control: string, dx: number, dy: number, time?: number): void;
  /** Adds to the way that a finger has gone since it landed, in pixels. A `'TouchDrag'` does so by itself. */
  travel(device: Device | Finger, dx: number, dy: number, time?: number): void;
  /** Tells diagnostics of a press that went to the page. */
  withhold(device: Device, control: string, time?: number): void;
}

/** The controls of a device, or of one finger on it. */
interface Port extends Finger {
  /** The device. A finger has none, and is its own key. */
  readonly key?: Device;
  readonly controls: Map<string, Writable<Control>>;
  readonly fingers: Port[];
  readonly countNotches: ReturnType<typeof countNotches>;
  pointer: Control | undefined;
}

/** In CSS pixels. A finger that goes further is not tapping. */
const TAP_REACH = 10;

const hasLevel: ControlTest = (info) => info.button || info.axis || info.modifier;
const isMotion: ControlTest = (info) => info.motion;

function checkFinite(value: number, name: string): void {
  if (!Number.isFinite(value)) refuse(name, value, 'a finite number');
}

/** Only this file writes to a control. */
export function createSink(
  devices: Writable<Device>[],
  emit: (control: Control, change: Change) => void,
  plugged: (device: Device) => void,
): PageSink {
  const controls: Writable<Control>[] = [];
  const ports = new Map<Device | Finger, Port>();
  /** A device that has never pointed, such as a keyboard, presses where the mouse is. */
  let lastPointer: Control | undefined;
  /** Events come in runs from one device, which then need no lookup. */
  let lastPort: Port | undefined;

  function openPort(device: Device, key?: Device): Port {
    const port = { device, key, controls: new Map(), fingers: [], countNotches: countNotches(), pointer: undefined };
    ports.set(key ?? port, port);
    return port;
  }

  /** Every event begins here, so that a bad one is refused before it changes anything. */
  function portOf(device: Device | Finger, time?: number): Port {
    if (typeof (time ?? 0) !== 'number') refuse('time', time, 'a number');
    if (!device || device !== lastPort?.key) lastPort = ports.get(device);
    return lastPort ?? refuse('device', device, 'from sink.connect()');
  }

  /** Half of an axis leads to that axis. */
  function controlOf(port: Port, name: string, test: ControlTest): Writable<Control> {
    let control = port.controls.get(name);
    if (control && test(control.info)) return control;
    const { base } = checkControl(name, test);
    control = port.controls.get(base);
    if (!control) {
      const info = findControl(base) as ControlInfo;
      control = {
        device: port.device,
        port: port.key ?? port,
        info,
        value: 0,
        side: 0,
        time: -Infinity,
        x: 0,
        y: 0,
        dx: 0,
        dy: 0,
      };
      controls.push(control);
    }
    port.controls.set(base, control).set(name, control);
    return control;
  }

  /** A region is tested where a press begins, so a finger's drag and swipe happen where it came down. */
  function place(port: Port, control: Writable<Control>): Control {
    const touch = control.info.device === 'touch' ? port.controls.get('Touch') : undefined;
    const at = touch?.value && touch !== control ? touch : (port.pointer ?? lastPointer);
    if (at) {
      control.x = at.x;
      control.y = at.y;
    }
    return control;
  }

  function send(control: Writable<Control>, change: Change, time = -Infinity): void {
    control.time = time;
    emit(control, change);
  }

  function set(device: Device | Finger, name: string, value: number, time?: number, change?: Change): void {
    const port = portOf(device, time);
    const control = controlOf(port, name, hasLevel);
    checkFinite(value, 'value');
    const { info, side } = control;
    const half = name === info.name ? 0 : (findControl(name) as ControlInfo).sign;
    const level = Math.min(1, Math.max(info.signed && !half ? -1 : 0, value)) * (half || 1) + 0;
    // Letting go of one half of an axis leaves the other half alone.
    if (level === control.value || (!level && control.value * half < 0) || !port.device.connected) return;
    place(port, control);
    control.value = level;
    control.dx = control.dy = 0;
    control.side = sideAfter(side, level);
    send(control, change ?? (control.side && control.side !== side ? 'pressed' : 'changed'), time);
    if (info.instant) set(device, name, 0, time);
  }

  function move(device: Device | Finger, name: string, dx: number, dy: number, time?: number, change?: Change): void {
    const port = portOf(device, time);
    const control = controlOf(port, name, isMotion);
    checkFinite(dx, 'dx');
    checkFinite(dy, 'dy');
    if (!port.device.connected) return;
    place(port, control);
    control.dx = dx;
    control.dy = dy;
    send(control, change ?? 'moved', time);
    if (name === 'TouchDrag') travel(device, dx, dy, time);
    for (let axis = 0; name === 'Wheel' && axis < 2; axis++) {
      const notches = port.countNotches(control, axis);
      for (let i = Math.abs(notches); i > 0; i--) set(device, WHEEL_BUTTONS[axis][+(notches > 0)], 1, time);
    }
  }

  /** A finger's `'Touch'` keeps the way that it has gone in its `dx` and `dy`. */
  function travel(device: Device | Finger, dx: number, dy: number, time?: number): void {
    const touch = portOf(device).controls.get('Touch');
    if (!touch?.value) return;
    touch.dx += dx;
    touch.dy += dy;
    if (touch.dx * touch.dx + touch.dy * touch.dy <= TAP_REACH * TAP_REACH) return;
    touch.dx = touch.dy = 0;
    send(touch, 'strayed', time);
    for (let i = 0; i < controls.length; i++) {
      const other = controls[i];
      if (other === touch || other.info !== touch.info || other.device !== touch.device || !other.value) continue;
      send(touch, 'pinched', time);
      send(other, 'pinched', time);
    }
  }

  const sink: PageSink = {
    travel,
    devices,
    controls,
    set: (device, name, value, time) => set(device, name, value, time),
    found: (device, name, value, time) => set(device, name, value, time, 'found'),
    move: (device, name, dx, dy, time) => move(device, name, dx, dy, time),
    nudge: (device, name, dx, dy, time) => move(device, name, dx, dy, time, 'nudged'),
    withhold: (device, name, time) => send(controlOf(portOf(device), name, hasLevel), 'withheld', time),
    connect(options) {
      oneOf(DEVICE_KINDS)(options?.kind, 'device.kind');
      const { kind, name = kind } = options;
      text(name, 'device.name');
      const absent = devices.filter((old) => !old.connected && old.kind === kind && old.name === name);
      const device = Object.assign(absent.find((old) => old === options) ?? absent[0] ?? {}, options, {
        name,
        connected: true,
      });
      if (!absent.length) devices.push(openPort(device, device).device);
      plugged(device);
      return device;
    },
    disconnect(given, time) {
      const device: Writable<Device> = portOf(given).device;
      if (!device.connected) return;
      sink.cancel(device, undefined, time);
      device.connected = false;
      plugged(device);
    },
    point(device, x, y, time, aspect = 0) {
      const port = portOf(device, time);
      checkFinite(x, 'x');
      checkFinite(y, 'y');
      if (!port.device.connected) return;
      const pointer = controlOf(port, POINTER, Boolean);
      port.pointer = pointer;
      if (device === port.device) lastPointer = pointer;
      pointer.value = 1;
      pointer.x = x;
      pointer.y = y;
      pointer.dx = aspect > 0 && aspect < Infinity ? aspect : 0;
      send(pointer, 'nudged', time);
    },
    cancel(device, name, time) {
      const port = device && portOf(device, time);
      const base = name === undefined || name === POINTER ? name : checkControl(name, hasLevel).base;
      // It may be the control's first event, which later ones must not overtake.
      if (port && base) controlOf(port, base, Boolean);
      // Controls at rest are cancelled too: one of them may have switched a toggle on.
      for (const control of controls) {
        if (base && base !== control.info.name) continue;
        if (port && control.device !== device && port.controls.get(control.info.name) !== control) continue;
        if (control.side) place(ports.get(control.port as Finger) as Port, control);
        control.value = control.side = 0;
        send(control, 'cancelled', time);
      }
    },
    finger(device, index) {
      range(0, 255, true)(index, 'finger');
      const port = portOf(device);
      port.fingers[index] ??= openPort(port.device);
      return port.fingers[index];
    },
    control(device, name) {
      // On-screen controls press through a device that the source does not list.
      const port = ports.get(device) ?? openPort(device as Device, device as Device);
      const control = controlOf(port, name, Boolean);
      return control.info.instant || control.info.motion ? place(port, control) : control;
    },
  };
  return sink;
}
