import { AXES, BUTTONS, POINTER } from '../core/controls/names.js';
import { PRESS_AT, RELEASE_AT } from '../core/mapper/parts.js';
import { CANCELLED, CHANGED, type Control, type Device, type Hub, MOVED } from '../core/source/hub.js';

/** A pad is polled by ticks, and a game that shows a menu may run none. */
const POLL_INTERVAL = 16;

export interface Interceptor {
  /** The devices to take over. Default: all. */
  readonly devices?: readonly Device[];
  /** Whether presses lose their browser default. If not, no input behind can take it away either. */
  readonly claims: boolean;
  /** `name` is the control as a button, so half of an axis is `PadLeftStickUp` or `PadAxis2Plus`. */
  press(name: string, control: Control): void;
  release?(name: string, control: Control): void;
  poll?(): void;
}

function buttonName(name: string, sign: number): string {
  if (!(AXES as string[]).includes(name)) return name;
  if (name.startsWith('PadAxis')) return name + (sign < 0 ? 'Minus' : 'Plus');
  const [back, forth] = name.endsWith('X') ? ['Left', 'Right'] : ['Up', 'Down'];
  return `${name.slice(0, -1)}Stick${sign < 0 ? back : forth}`;
}

const sideOf = (value: number): number => (Math.abs(value) > RELEASE_AT ? Math.sign(value) : 0);

/**
 * Takes every press away from the inputs on `hubs`; they hear only controls letting go. Returns what stops it. A
 * control that is down at that moment stays hidden until it lifts: its next tremble would be a press to the game.
 */
export function intercept(hubs: readonly Hub[], interceptor: Interceptor): () => void {
  const poll = (): void => {
    for (const hub of hubs) hub.poll?.();
  };
  poll();
  const controls = hubs.flatMap((hub) => hub.controls);
  /** The value that the inputs heard last. */
  const passed = new Map(controls.map((control) => [control, control.value]));
  /** The way in which each control is down. */
  const sides = new Map(controls.map((control) => [control, sideOf(control.value)]));
  const hidden = new Set<Control>();
  let stopped = false;

  const takes = (control: Control): boolean =>
    stopped ? hidden.has(control) : (interceptor.devices?.includes(control.device) ?? true);

  function report(control: Control, change: number): void {
    const { name, value } = control;
    const before = sides.get(control) ?? 0;
    if (before && sideOf(value) === before) return;
    const side = Math.abs(value) >= PRESS_AT ? Math.sign(value) : 0;
    sides.set(control, side);
    if (change === CANCELLED) return;
    if (before) interceptor.release?.(buttonName(name, before), control);
    if (side) interceptor.press(buttonName(name, side), control);
  }

  function hear(control: Control, change: number): boolean {
    if (!takes(control) || control.name === POINTER) return false;
    if (change !== CHANGED && change !== CANCELLED) return change === MOVED;
    const { value } = control;
    const last = passed.get(control) ?? 0;
    const passes = stopped ? !sideOf(value) : value * last >= 0 && Math.abs(value) <= Math.abs(last);
    if (passes) passed.set(control, value);
    if (passes || !sideOf(value)) hidden.delete(control);
    else hidden.add(control);
    if (stopped) leaveIfDone();
    else report(control, change);
    return !passes;
  }

  const claims = (control: Control): boolean => interceptor.claims && takes(control);
  const bound = (): string[] => (interceptor.claims && !stopped ? BUTTONS : []);
  const leaves = hubs.map((hub) => hub.listen({ hear, claims, hides: takes, bound }, true));
  const timer = setInterval(() => {
    poll();
    if (!stopped) interceptor.poll?.();
  }, POLL_INTERVAL);

  function leaveIfDone(): void {
    if (!hidden.size) for (const leave of leaves.splice(0)) leave();
  }

  return () => {
    stopped = true;
    clearInterval(timer);
    for (const hub of hubs) hub.rebound?.();
    leaveIfDone();
  };
}
