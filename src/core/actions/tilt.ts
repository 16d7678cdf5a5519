import { flag, list, oneOf, type Rules, range } from '../check/rules.js';
import type { AxisShape, MotionSettings, StickShape } from '../controls/bindings.js';
import { buttonRoute, type Route } from '../controls/route.js';
import type { BoundAction, Link, MapperTools } from '../toolkit.js';

type Response = AxisShape & StickShape;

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

const DEAD_ZONE = 0.2;

/** Hysteresis: a snapped stick keeps its direction until it is this far, in sectors, from that direction's middle. */
const STICKY_SECTOR = 0.62;

/** The routes of a binding such as `{ negative, positive }`, whose keys are `directions` in lane order. */
export function directionRoutes(shape: Response, directions: readonly string[]): Route[] {
  return directions.flatMap((direction, lane) => {
    const bindings = (shape as Record<string, unknown[]>)[direction] ?? [];
    list(bindings, `binding.${direction}`);
    return bindings.map((binding) => {
      const route = buttonRoute(binding, lane);
      return route.control.analog ? { ...route, lane: undefined, toward: lane, shape } : route;
    });
  });
}

/** What a motion on the link is multiplied by, along x (0) or y (1). */
export function gainOf(link: Link, component: number): number {
  const shape = link.route.shape as MotionSettings;
  const own = link.action.slot.options as MotionSettings;
  const inverted = component ? !shape.invertY !== !own.invertY : !shape.invertX !== !own.invertX;
  return (shape.sensitivity ?? 1) * (own.sensitivity ?? 1) * (inverted ? -1 : 1);
}

/** A player's change beats the binding's option, which beats the action's. */
const optionOf = <Name extends keyof Response>({ slot }: BoundAction, shape: Response, name: Name): Response[Name] =>
  (slot.changes[name] ?? shape[name] ?? slot.options[name]) as Response[Name];

/** Puts the link's level in its place in `vector`, if it is the strongest there so far. */
function pushInto(vector: Float64Array, { route, state }: Link): boolean {
  const { signed, control, toward = 0 } = route;
  const level = signed ? state.last.value : Math.max(0, state.last.value * control.sign);
  if (Math.abs(level) <= Math.abs(vector[toward >> 1])) return false;
  vector[toward >> 1] = toward & 1 ? level : -level;
  return true;
}

/** For diagnostics: where an action's analog controls are before the dead zone. Undefined if it has none. */
export function rawTiltOf(action: BoundAction): { x: number; y: number; deadZone: number; axial: boolean } | undefined {
  const vector = new Float64Array(2);
  let shape = action.routes.find((route) => route.shape)?.shape;
  for (const link of action.links) {
    if (link.route.shape && action.active && pushInto(vector, link)) shape = link.route.shape;
  }
  if (!shape) return undefined;
  const axial = optionOf(action, shape, 'deadZoneShape') === 'axial';
  return { x: vector[0], y: vector[1], deadZone: optionOf(action, shape, 'deadZone') ?? DEAD_ZONE, axial };
}

/** The tilt of an action's strongest analog binding. Fields, because returning fractions would allocate. */
export interface Tilt {
  x: number;
  y: number;
  /** The same direction, as long as the control is pushed before any dead zone. Presses go by these. */
  levelX: number;
  levelY: number;
  measure(): void;
  /**
   * Whether the event on the link completes a reading. A stick's x and y arrive as two events with one stamp, and
   * between them it seems to be at a point where it never was.
   */
  isWhole(link: Link): boolean;
}

/** Sensitivity can take the tilt up to `most`. */
export function createTilt(action: BoundAction, tools: MapperTools, most = 1): Tilt {
  const { slot } = action;
  const vector = new Float64Array(2);
  let sector = -1;
  // X and y arrive as two events, so the stick seems to pass a point where it never was. Only the sector of the last
  // tick counts for hysteresis, or that point could change the direction.
  let sticky = -1;
  let pass = 0;
  let awaitsPartner = false;

  /** Fills `vector` from the controls that `first` shares a binding and a device with. */
  function gather(first: Link): void {
    vector[0] = vector[1] = 0;
    for (let i = 0; i < action.links.length; i++) {
      const link = action.links[i];
      const together =
        link.route.shape === first.route.shape && link.state.control.device === first.state.control.device;
      if (together && link.state.last.value && tools.precedence.reaches(link)) pushInto(vector, link);
    }
  }

  function applyShape(shape: Response): void {
    const own = slot.options as Response;
    const deadZone = optionOf(action, shape, 'deadZone') ?? DEAD_ZONE;
    const span = Math.max(1e-6, (optionOf(action, shape, 'saturation') ?? 0.95) - deadZone);
    const curve = optionOf(action, shape, 'curve') ?? 1;
    const gain = (shape.sensitivity ?? 1) * (own.sensitivity ?? 1);
    const axial = optionOf(action, shape, 'deadZoneShape') === 'axial';
    const length = Math.sqrt(vector[0] * vector[0] + vector[1] * vector[1]);
    for (let i = 0; i < 2; i++) {
      const size = axial ? Math.abs(vector[i]) : length;
      const scaled = Math.min(most, Math.min(1, (size - deadZone) / span) ** curve * gain);
      const inverted = i
        ? !shape.invertY !== !own.invertY
        : !(shape.invert ?? shape.invertX) !== !(own.invert ?? own.invertX);
      vector[i] = size > deadZone ? (vector[i] / size) * (inverted ? -scaled : scaled) : 0;
    }
  }

  function snapTo(ways: number): void {
    const length = Math.min(most, Math.sqrt(tilt.x * tilt.x + tilt.y * tilt.y));
    const turn = ((Math.atan2(tilt.y, tilt.x) / (2 * Math.PI) + 1) * ways) % ways;
    const away = Math.abs(turn - sticky);
    sector = sticky < 0 || Math.min(away, Math.abs(ways - away)) > STICKY_SECTOR ? Math.round(turn) % ways : sticky;
    tilt.x = length * Math.cos((sector * 2 * Math.PI) / ways);
    tilt.y = length * Math.sin((sector * 2 * Math.PI) / ways);
  }

  const tilt: Tilt = {
    x: 0,
    y: 0,
    levelX: 0,
    levelY: 0,
    isWhole({ state }) {
      const { next } = tools.events;
      const { info, device } = state.control;
      const other = next?.state.control;
      const isPartner =
        !!info.partOf && other?.info.partOf === info.partOf && other.info !== info && other.device === device;
      // Events with no stamp all look alike, so only two in a row are taken for one reading.
      awaitsPartner = !awaitsPartner && isPartner && next?.time === state.last.time;
      return !awaitsPartner;
    },
    measure() {
      if (pass !== tools.events.pass) sticky = sector;
      pass = tools.events.pass;
      let strongest = 0;
      let ways = 0;
      let raw = 0;
      tilt.x = tilt.y = 0;
      for (let i = 0; i < action.links.length; i++) {
        const link = action.links[i];
        const { shape } = link.route;
        if (link.route.toward === undefined || !shape || !link.state.last.value) continue;
        gather(link);
        const length = Math.sqrt(vector[0] * vector[0] + vector[1] * vector[1]);
        applyShape(shape);
        const strength = vector[0] * vector[0] + vector[1] * vector[1];
        if (strength <= strongest) continue;
        strongest = strength;
        ways = optionOf(action, shape, 'snap') ?? 0;
        tilt.x = vector[0];
        tilt.y = vector[1];
        raw = length;
      }
      if (ways) snapTo(ways);
      else sector = -1;
      const length = Math.sqrt(tilt.x * tilt.x + tilt.y * tilt.y) || 1;
      tilt.levelX = (tilt.x / length) * raw;
      tilt.levelY = (tilt.y / length) * raw;
    },
  };
  return tilt;
}
