import { type Control, type Device, type Hub, MOVED } from './hub.js';

/** More presses than this from one event could only be dropped. */
const MOST_NOTCHES = 256;
/** After this long at rest, in milliseconds, a part of a notch no longer counts toward the next press. */
const REST = 500;

export interface Wheel {
  /** Set its `dx` and `dy`, in notches, before `turn()`. */
  readonly motion: Control;
  /** Emits the motion, and a press for each whole notch. Returns whether an input claims this turn. */
  turn(): boolean;
}

/** A trackpad sends a stream of small deltas, so presses come from their sum and not from the events. */
export function createWheel(hub: Hub, mouse: Device): Wheel {
  const motion = hub.get(mouse, 'Wheel');
  const parts = new Float64Array(2);

  function count(axis: number, back: string, forth: string): boolean {
    const delta = axis ? motion.dy : motion.dx;
    if (!delta) return false;
    const button = hub.get(mouse, delta < 0 ? back : forth);
    button.x = motion.x;
    button.y = motion.y;
    const sum = Math.abs(delta) + Math.max(0, parts[axis] * Math.sign(delta));
    // Ten steps of 0.1 add up to a hair under 1.
    const notches = Math.floor(sum + 1e-6);
    parts[axis] = (sum - notches) * Math.sign(delta);
    for (let i = Math.min(notches, MOST_NOTCHES); i > 0; i--) hub.tap(button);
    return hub.claims(button);
  }

  return {
    motion,
    turn() {
      if (hub.time - motion.time > REST) parts.fill(0);
      hub.emit(motion, MOVED);
      const sideways = count(0, 'WheelLeft', 'WheelRight');
      return count(1, 'WheelUp', 'WheelDown') || sideways || hub.claims(motion);
    },
  };
}
