import { oneOf, shape, text } from '../check/rules.js';
import { DEVICE_KINDS, findControl } from '../controls/catalog.js';
import {
  type AxisControl,
  type ButtonControl,
  type CustomControl,
  type MotionControl,
  POINTER,
} from '../controls/names.js';
import type { Device } from './control.js';
import type { DeviceOptions, Finger, PageSink } from './sink.js';
import { createSource, hubOf, type Source } from './source.js';
import { movePair, type Spot } from './two-fingers.js';

/** Sends events by hand. An event with no time goes to the next tick. */
interface ManualControls {
  /** A wheel notch or a swipe is a whole tap and needs no release. */
  press(control: ButtonControl | CustomControl, time?: number): void;
  release(control: ButtonControl | CustomControl, time?: number): void;
  /** Releases the control with `cancelled` set. With no control, it does so to all, as lost focus does. */
  cancel(control?: ButtonControl | AxisControl | CustomControl, time?: number): void;
  /** Sets an analog control: 0 to 1, or -1 to 1 for an axis. A value past the end counts as the end. */
  set(control: ButtonControl | AxisControl | CustomControl, value: number, time?: number): void;
  move(control: MotionControl | CustomControl, dx: number, dy: number, time?: number): void;
  /** Puts the pointer at these fractions of the element. Later presses and releases happen there. */
  point(x: number, y: number, time?: number): void;
}

/** A source that you drive. */
export interface ManualSource extends Source, ManualControls {
  /**
   * One of several fingers, with a position and a `'Touch'` of its own. `index` runs from 0 to 255. The first two that
   * are down also make `'Pinch'` and `'Twist'`.
   */
  finger(index: number): ManualControls;
}

function drive(sink: PageSink, deviceOf: (control: string) => Device | Finger, only?: Finger): ManualControls {
  return {
    set: (name, value, time) => sink.set(deviceOf(name), name, value, time),
    press: (name, time) => sink.set(deviceOf(name), name, 1, time),
    release: (name, time) => sink.set(deviceOf(name), name, 0, time),
    cancel: (name, time) => sink.cancel(name ? deviceOf(name) : only, name, time),
    move(name, dx, dy, time) {
      sink.move(deviceOf(name), name, dx, dy, time);
      if (name === 'TouchPan') sink.travel(deviceOf(name), dx, dy, time);
    },
    point: (x, y, time) => sink.point(deviceOf(POINTER), x, y, time),
  };
}

/** In pixels. Fingers pinch and twist as they would on a square element of this side. */
const SIDE = 1000;

/** Returns what points a finger, and sends the pinch and the twist that its move makes. */
function followFingers(sink: PageSink): (finger: Finger, x: number, y: number, time?: number) => void {
  const spots = new Map<Finger, Spot>();
  return (finger, x, y, time) => {
    sink.point(finger, x, y, time);
    const from = spots.get(finger);
    const to = { finger, x: x * SIDE, y: y * SIDE };
    spots.set(finger, to);
    if (from) sink.travel(finger, to.x - from.x, to.y - from.y, time);
    const [first, second] = [...spots.values()].filter((spot) => sink.control(spot.finger, 'Touch').value);
    const sign = +(to === second) - +(to === first);
    if (from && second && sign) movePair(sink, first, second, sign * (to.x - from.x), sign * (to.y - from.y), time);
  };
}

/**
 * A source for tests and bots. It has one device of each kind; given a `device`, it has only that one, and every
 * control comes from it.
 */
export function manual(device?: DeviceOptions): ManualSource {
  if (device !== undefined) shape({ kind: oneOf(DEVICE_KINDS), name: text }, 'kind')(device, 'device');
  const source = createSource({
    devices: device ? [device] : DEVICE_KINDS.map((kind) => ({ kind })),
    attach() {},
  });
  // It stays attached, so that it can be driven while it has no input.
  hubOf(source).listen({});
  const { devices } = source;
  const { sink } = hubOf(source);
  const deviceOf = (name: string): Device =>
    devices[device ? 0 : DEVICE_KINDS.indexOf(findControl(name)?.device ?? 'pad')];
  const point = followFingers(sink);
  return Object.assign(source, drive(sink, deviceOf), {
    finger(index: number) {
      const finger = sink.finger(deviceOf('Touch'), index);
      return { ...drive(sink, () => finger, finger), point: point.bind(undefined, finger) };
    },
  });
}
