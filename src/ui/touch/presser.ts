import { type ControlInfo, findControl } from '../../core/controls/catalog.js';
import type { Route } from '../../core/controls/route.js';
import { routesOf } from '../../core/kind.js';
import { addRoutes } from '../../core/player/actions.js';
import { inputsOf } from '../../core/player/live.js';
import { type Bindable, type PlayerAction, playerOf } from '../../core/player/player.js';
import type { Control, Device } from '../../core/source/control.js';

/** A button, or one direction of an axis or stick. */
export interface LaneTarget {
  readonly action: PlayerAction;
  readonly lane: number;
}

/** How far a finger pushes a target, from 0 to 1. Only a stick's push is `analog`. */
export interface Push extends LaneTarget {
  readonly amount: number;
  readonly analog: boolean;
}

interface Presser {
  /** Routes the on-screen controls to these targets. */
  connect(targets: readonly LaneTarget[]): void;
  /** Takes the routes of all other actions away. */
  keepOnly(targets: readonly LaneTarget[]): void;
  /** Holds exactly these. With `cancelled`, those that let go are cancelled and not released. */
  hold(pushes: readonly Push[], time: number, cancelled?: boolean): void;
  dispose(): void;
}

/** The tilt from which a stick presses a digital direction. At full tilt that gives eight equal sectors. */
const KEY_AT = 0.38;

/**
 * The dead zone and curve for an on-screen stick. Undefined if the game binds only keys, and so expects eight
 * directions.
 */
function analogShapeOf({ definition }: PlayerAction): Route['shape'] {
  if (definition.type.shape === 'button') return undefined;
  const routes = routesOf(definition.type, definition.bindings);
  const shape = definition.bindings.length ? routes.find((route) => route.shape)?.shape : {};
  // A binding's own inversion corrects for the pad, and is not meant for the screen.
  return shape && { ...shape, invert: undefined, invertX: undefined, invertY: undefined };
}

/**
 * The on-screen controls are a touch device on the input's source. It has custom controls of its own for each action,
 * so it presses that action and no other, whatever the bindings are. Their names begin with `prefix`, which keeps two
 * players' controls apart. `interrupted` is told when the source cancels them.
 */
export function createPresser(owner: Bindable, prefix: string, interrupted: () => void): Presser {
  const [hub] = playerOf(owner).hubs;
  const { sink } = hub;
  const own: Device = { kind: 'touch', name: 'On-screen controls', connected: true };
  const connected = new Map<PlayerAction, { readonly analog: boolean; remove(): void }>();
  let held = new Map<Control, number>();
  let pressing = false;

  // An input with a list of devices would not hear ours, so the presses then come from its touch screen.
  const device = (): Device =>
    [owner, ...inputsOf(owner)].flatMap(({ devices }) => devices ?? []).find(({ kind }) => kind === 'touch') ?? own;

  const nameOf = ({ name }: PlayerAction, lane: number, analog: boolean): string =>
    `${prefix}${encodeURIComponent(name)} ${analog ? 'xy'[lane >> 1] : lane}`;

  function connect(action: PlayerAction): void {
    const shape = analogShapeOf(action);
    const control = (lane: number, analog: boolean): ControlInfo =>
      findControl(nameOf(action, lane, analog)) as ControlInfo;
    const routes = (action.definition.type.directions ?? [undefined]).flatMap((_, lane): Route[] => [
      // A cursor is only steered, and has no lanes to press.
      {
        control: control(lane, false),
        held: [],
        ...(action.definition.type.shape === 'pointer' ? { toward: lane, shape } : { lane }),
      },
      ...(shape && lane & 1 ? [{ control: control(lane, true), held: [], toward: lane, signed: true, shape }] : []),
    ]);
    connected.set(action, { analog: !!shape, remove: addRoutes(owner, action.name, routes) });
  }

  function keepOnly(targets: readonly LaneTarget[]): void {
    for (const [action, { remove }] of connected) {
      if (!targets.some((target) => target.action === action) && connected.delete(action)) remove();
    }
  }

  const leave = hub.listen({
    hear({ info }, change): undefined {
      if (change === 'cancelled' && !pressing && info.name.startsWith(prefix)) interrupted();
    },
  });

  return {
    connect(targets) {
      for (const { action } of targets) if (!connected.has(action)) connect(action);
    },
    keepOnly,
    hold(pushes, time, cancelled) {
      const next = new Map<Control, number>();
      for (const { action, lane, amount, analog } of pushes) {
        const tilts = analog && !!connected.get(action)?.analog;
        const value = tilts ? amount * (lane & 1 ? 1 : -1) : +(amount >= KEY_AT);
        if (value) next.set(sink.control(device(), nameOf(action, lane, tilts)), value);
      }
      const before = held;
      held = next;
      pressing = true;
      try {
        for (const control of before.keys()) {
          if (next.has(control)) continue;
          if (cancelled) sink.cancel(control.device, control.info.name, time);
          else sink.set(control.device, control.info.name, 0, time);
        }
        for (const [control, value] of next) sink.set(control.device, control.info.name, value, time);
      } finally {
        pressing = false;
      }
    },
    dispose() {
      keepOnly([]);
      leave();
    },
  };
}
