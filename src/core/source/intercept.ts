import { buttonName } from '../controls/catalog.js';
import { type Change, type Control, type Device, hears, isMove } from './control.js';
import { sideAfter } from './press.js';
import type { Hub, Listener } from './source.js';

export interface Interceptor {
  /** The devices to take over. Default: all. */
  readonly devices?: readonly Device[];
  /** Narrows what is taken, event by event. A press that was taken stays hidden until it lifts. */
  wants?(control: Control): boolean;
  /** Whether to prevent the browser's default for its presses. If false, the game's bindings do not prevent it either. */
  readonly claims: boolean;
  /** `name` is the control as a button, so half of an axis is `PadLeftStickUp` or `PadAxis2Plus`. */
  press(name: string, control: Control): void;
  release?(name: string, control: Control): void;
}

/**
 * Whether a "press a key" prompt is waiting. Such a prompt answers yes to every question about what it binds, so it is
 * the only listener that says yes to a test that no control passes.
 */
export const isCapturing = (hub: Hub): boolean => hub.binds(() => false);

/**
 * For a menu or a "press a key" prompt: takes every press away from the inputs on `hubs`, which then get only releases.
 * Returns what stops it. A control that is down at that moment stays hidden until it is released, or the next jitter of
 * a held stick would move the game.
 */
export function intercept(hubs: readonly Hub[], interceptor: Interceptor): () => void {
  for (const hub of hubs) hub.poll();
  const controls = hubs.flatMap((hub) => hub.sink.controls);
  /** For each control, the last value that was let through to the game. */
  const passed = new Map(controls.map((control) => [control, control.value]));
  /** A stick that has drifted close to the press point counts as held, so that its jitter is no press. */
  const sides = new Map(controls.map((control) => [control, sideAfter(Math.sign(control.value), control.value)]));
  /** The controls that are down and that the game does not know to be down. */
  const hidden = new Set<Control>();
  let stopped = false;

  const takes = (control: Control): boolean =>
    hidden.has(control) || (!stopped && hears(interceptor, control.device) && (interceptor.wants?.(control) ?? true));

  function report(control: Control, change: Change): void {
    const before = sides.get(control) ?? 0;
    const side = sideAfter(before, control.value);
    sides.set(control, side);
    if (side === before || change === 'cancelled') return;
    if (before) interceptor.release?.(buttonName(control.info, before), control);
    if (change === 'pressed') interceptor.press(buttonName(control.info, side), control);
  }

  function hear(control: Control, change: Change): boolean {
    if (change === 'withheld') return false;
    if (!takes(control)) {
      passed.set(control, control.value);
      sides.set(control, control.side);
      return false;
    }
    // The pointer's position goes through.
    if (isMove(change)) return !!control.info.motion;
    const { value, side } = control;
    const last = passed.get(control) ?? 0;
    // A key that the game saw go down may still come up, and a stick may ease back, or they would stick. Once the menu
    // has closed, a hidden control gets through again only when it is back at rest.
    const eases = change !== 'pressed' && value * last >= 0 && Math.abs(value) <= Math.abs(last);
    const passes = stopped ? !side : eases;
    if (passes) passed.set(control, value);
    if (passes || !side) hidden.delete(control);
    else hidden.add(control);
    if (stopped) leaveIfDone();
    else report(control, change);
    return !passes;
  }

  const listener: Listener = {
    devices: interceptor.devices,
    hear,
    claims: (control) => interceptor.claims && takes(control),
    hides: takes,
    binds: () => interceptor.claims && !stopped,
  };
  const leaves = hubs.map((hub) => hub.listen(listener, true));

  function leaveIfDone(): void {
    if (!hidden.size) for (const leave of leaves) leave();
  }

  return () => {
    stopped = true;
    for (const hub of hubs) hub.bindingsChanged?.();
    leaveIfDone();
  };
}
