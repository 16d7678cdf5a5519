import { flag, list, oneOf, type Rules, range } from '../check/rules.js';
import type { AxisShape, StickShape } from '../controls/bindings.js';
import { buttonRoute, type Route } from '../controls/route.js';
import type { Link, Mapped, MapperTools } from './parts.js';

type Shape = AxisShape & StickShape;

export const MOTION_RULES: Rules = { sensitivity: range(0, 1000), invertX: flag, invertY: flag };
const ANALOG_RULES: Rules = {
  deadZone: range(0, 0.95),
  saturation: range(0.05, 1),
  curve: range(0.1, 10),
  sensitivity: MOTION_RULES.sensitivity,
};
export const AXIS_RULES: Rules = { ...ANALOG_RULES, invert: flag };
export const STICK_RULES: Rules = {
  ...ANALOG_RULES,
  ...MOTION_RULES,
  deadZoneShape: oneOf(['radial', 'axial']),
  snap: oneOf([0, 4, 8]),
};

/** A snapped stick keeps its direction until it is this far, in sectors, from that direction's middle. */
const STICKY_SECTOR = 0.62;

/** The routes of a binding such as `{ negative, positive }`, whose keys are `directions` in lane order. */
export function directionRoutes(shape: Shape, directions: readonly string[]): Route[] {
  return directions.flatMap((direction, lane) => {
    const bindings = (shape as Record<string, unknown[]>)[direction] ?? [];
    list(bindings, `binding.${direction}`);
    return bindings.map((binding) => {
      const route = buttonRoute(binding, lane);
      const analog = /^Pad(Axis|.*(Trigger|X|Y)$)/.test(route.control);
      return analog ? { ...route, lane: undefined, toward: lane, shape } : route;
    });
  });
}

/** The tilt of an action's strongest analog binding. Fields, because returning fractions would allocate. */
export interface Tilt {
  x: number;
  y: number;
  /** How far that binding's control is pushed, before any dead zone. */
  raw: number;
  measure(): void;
}

export function createTilt(action: Mapped, tools: MapperTools): Tilt {
  const { slot } = action;
  const vector = new Float64Array(2);
  let sector = -1;
  // X and y come as two events, and the point between them was never real. So only the last tick's sector sticks.
  let sticky = -1;
  let pass = 0;

  /** A player's change beats the binding's option, which beats the action's. */
  const option = <Name extends keyof Shape>(shape: Shape, name: Name): Shape[Name] =>
    (slot.changes[name] ?? shape[name] ?? slot.options[name]) as Shape[Name];

  /** Fills `vector` from the controls that `first` shares a binding and a device with. */
  function gather(first: Link): void {
    vector[0] = vector[1] = 0;
    for (let i = 0; i < action.links.length; i++) {
      const link = action.links[i];
      const { shape, sign, signed, toward = 0 } = link.route;
      if (shape !== first.route.shape || link.watch.control.device !== first.watch.control.device) continue;
      const level = signed ? link.watch.value : Math.max(0, link.watch.value * sign);
      if (Math.abs(level) > Math.abs(vector[toward >> 1]) && tools.reaches(link)) {
        vector[toward >> 1] = toward & 1 ? level : -level;
      }
    }
  }

  function applyShape(shape: Shape): void {
    const own = slot.options as Shape;
    const deadZone = option(shape, 'deadZone') ?? 0.2;
    const span = Math.max(1e-6, (option(shape, 'saturation') ?? 0.95) - deadZone);
    const curve = option(shape, 'curve') ?? 1;
    const gain = (shape.sensitivity ?? 1) * (own.sensitivity ?? 1);
    const axial = option(shape, 'deadZoneShape') === 'axial';
    const length = Math.sqrt(vector[0] * vector[0] + vector[1] * vector[1]);
    for (let i = 0; i < 2; i++) {
      const size = axial ? Math.abs(vector[i]) : length;
      const scaled = Math.min(1, Math.min(1, (size - deadZone) / span) ** curve * gain);
      const inverted = i
        ? !shape.invertY !== !own.invertY
        : !(shape.invert ?? shape.invertX) !== !(own.invert ?? own.invertX);
      vector[i] = size > deadZone ? (vector[i] / size) * (inverted ? -scaled : scaled) : 0;
    }
  }

  function snapTo(ways: number): void {
    const length = Math.min(1, Math.sqrt(tilt.x * tilt.x + tilt.y * tilt.y));
    const turn = ((Math.atan2(tilt.y, tilt.x) / (2 * Math.PI) + 1) * ways) % ways;
    const away = Math.abs(turn - sticky);
    sector = sticky < 0 || Math.min(away, Math.abs(ways - away)) > STICKY_SECTOR ? Math.round(turn) % ways : sticky;
    tilt.x = length * Math.cos((sector * 2 * Math.PI) / ways);
    tilt.y = length * Math.sin((sector * 2 * Math.PI) / ways);
  }

  const tilt: Tilt = {
    x: 0,
    y: 0,
    raw: 0,
    measure() {
      if (pass !== tools.events.pass) sticky = sector;
      pass = tools.events.pass;
      let strongest = 0;
      let ways = 0;
      tilt.x = tilt.y = tilt.raw = 0;
      for (let i = 0; i < action.links.length; i++) {
        const link = action.links[i];
        const { shape } = link.route;
        if (!shape || !link.watch.value) continue;
        gather(link);
        const raw = Math.abs(vector[0]);
        applyShape(shape);
        const strength = vector[0] * vector[0] + vector[1] * vector[1];
        if (strength <= strongest) continue;
        strongest = strength;
        ways = option(shape, 'snap') ?? 0;
        tilt.x = vector[0];
        tilt.y = vector[1];
        tilt.raw = raw;
      }
      if (ways) snapTo(ways);
      else sector = -1;
    },
  };
  return tilt;
}
