import type { Route } from '../../core/controls/route.js';
import type { Input } from '../../core/input/input.js';
import type { ActionBindings } from '../../core/mapper/index.js';
import { mapperOf } from '../../core/mapper/index.js';
import type { Control, Device } from '../../core/source/control.js';

/** A button, or one direction of an axis or stick. */
export interface Lever {
  readonly action: ActionBindings;
  readonly lane: number;
}

/** A key cannot be half down, so a stick presses it from this far. At full tilt that gives eight equal sectors. */
const KEY_AT = 0.38;

const laneOf = (route: Route, lane: number): boolean =>
  route.signed ? route.toward === (lane | 1) : (route.lane ?? route.toward) === lane;

const merit = (route: Route): number =>
  (route.held.length ? 0 : 4) + (route.lane === undefined ? 2 : 0) + (route.control.device === 'pad' ? 1 : 0);

/** The binding through which a finger pulls the lever: analog if there is one, and never the game's own touches. */
export const routeFor = ({ action, lane }: Lever): Route | undefined =>
  action.routes
    .filter((route) => laneOf(route, lane) && !route.region && route.control.device !== 'touch')
    .sort((a, b) => merit(b) - merit(a))[0];

function levelOf(route: Route, lane: number, amount: number): number {
  if (route.lane !== undefined) return amount >= KEY_AT ? route.control.sign : 0;
  if (!route.signed) return amount * route.control.sign;
  // A binding's own inversion corrects for the pad, and is not meant for the screen.
  const inverted = lane > 1 ? route.shape?.invertY : (route.shape?.invert ?? route.shape?.invertX);
  return !!(lane & 1) === !inverted ? amount : -amount;
}

/** Holds exactly these levers, each so far. With `cancelled`, those that let go are cancelled and not released. */
export type Presser = (pulled: readonly (readonly [Lever, number])[], time: number, cancelled?: boolean) => void;

/** The on-screen controls are a touch device on the input's source, which has whatever controls the actions bind. */
export function createPresser(input: Input): Presser {
  const [{ sink }] = mapperOf(input).hubs;
  const own: Device = { kind: 'touch', name: 'On-screen controls', connected: true };
  let held = new Map<Control, number>();

  return (pulled, time, cancelled) => {
    // One player of several hears only some devices.
    const device = input.devices?.find(({ kind }) => kind === 'touch') ?? own;
    const next = new Map<Control, number>();
    for (const [lever, amount] of pulled) {
      const route = routeFor(lever);
      const value = route && levelOf(route, lever.lane, amount);
      if (!value) continue;
      for (const { name, base, sign, modifier } of route.held)
        next.set(sink.control(device, name === modifier ? `${name}Left` : base), sign);
      next.set(sink.control(device, route.control.base), value);
    }
    for (const control of held.keys()) {
      if (next.has(control)) continue;
      if (cancelled) sink.cancel(control.device, control.info.name, time);
      else sink.set(control.device, control.info.name, 0, time);
    }
    for (const [control, value] of next) {
      // A wheel notch is a whole tap, and a finger that stays down must not repeat it.
      if (!control.info.instant || !held.has(control)) sink.set(device, control.info.name, value, time);
    }
    held = next;
  };
}
