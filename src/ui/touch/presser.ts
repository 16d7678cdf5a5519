import { devicesOf } from '../../bindings/neighbours.js';
import { inputsOf } from '../../bindings/owner.js';
import { type ControlInfo, findControl } from '../../core/controls/catalog.js';
import type { Route } from '../../core/controls/route.js';
import type { Input } from '../../core/input/input.js';
import { routesOf } from '../../core/kind.js';
import { type ActionBindings, addRoutes, mapperOf } from '../../core/mapper/index.js';
import type { Slot } from '../../core/snapshot/slot.js';
import type { Control, Device } from '../../core/source/control.js';

/** A button, or one direction of an axis or stick. */
export interface LaneTarget {
  readonly action: ActionBindings;
  readonly lane: number;
}

/** How far a finger pushes a target, from 0 to 1. Only a stick's push is `analog`. */
export interface Push extends LaneTarget {
  readonly amount: number;
  readonly analog: boolean;
}

export interface Presser {
  /** Routes the on-screen controls to these targets, in every input that has their actions now. */
  connect(targets: readonly LaneTarget[]): void;
  /** Holds exactly these. With `cancelled`, those that let go are cancelled and not released. */
  hold(pushes: readonly Push[], time: number, cancelled?: boolean): void;
  dispose(): void;
}

/** The tilt from which a stick presses a digital direction. At full tilt that gives eight equal sectors. */
const KEY_AT = 0.38;

/** Two elements on one source must not press each other's actions, whatever those are called. */
let elementCount = 0;

/**
 * The dead zone and curve for an on-screen stick. Undefined if the game binds only keys, and so expects eight
 * directions.
 */
function analogShapeOf({ slot: { definition } }: ActionBindings): Route['shape'] {
  const routes = routesOf(definition.type, definition.bindings);
  const shape = routes.length ? routes.find((route) => route.shape)?.shape : {};
  // A binding's own inversion corrects for the pad, and is not meant for the screen.
  return shape && { ...shape, invert: undefined, invertX: undefined, invertY: undefined };
}

/**
 * The on-screen controls are a touch device on the input's source. It has custom controls of its own for each action,
 * so it presses that action and no other, whatever the bindings are. `interrupted` is told when the source cancels them.
 */
export function createPresser(owner: Input, interrupted: () => void): Presser {
  const [hub] = mapperOf(owner).hubs;
  const { sink } = hub;
  const own: Device = { kind: 'touch', name: 'On-screen controls', connected: true };
  const prefix = `screen${elementCount++ || ''}:`;
  const removers = new Map<Input, Map<string, () => void>>();
  /** The connected actions that have an analog route. */
  const tiltable = new Set<ActionBindings>();
  let held = new Map<Control, number>();
  let pressing = false;

  // An input with a list of devices would not hear ours, so the presses then come from its touch screen.
  const device = (): Device =>
    [owner, ...inputsOf(owner)].flatMap((input) => devicesOf(input) ?? []).find(({ kind }) => kind === 'touch') ?? own;

  function nameOf({ name, lanes }: Slot, lane: number, analog: boolean): string {
    const part = analog ? ` ${'xy'[lane >> 1]}` : lanes > 1 ? ` ${lane}` : '';
    return prefix + encodeURIComponent(name) + part;
  }

  function routesFor(action: ActionBindings): Route[] {
    const { slot } = action;
    const shape = slot.lanes > 1 ? analogShapeOf(action) : undefined;
    if (shape) tiltable.add(action);
    const control = (lane: number, analog: boolean): ControlInfo =>
      findControl(nameOf(slot, lane, analog)) as ControlInfo;
    return Array.from({ length: slot.lanes }, (_, lane): Route[] => [
      { control: control(lane, false), held: [], lane },
      ...(shape && lane & 1 ? [{ control: control(lane, true), held: [], toward: lane, signed: true, shape }] : []),
    ]).flat();
  }

  const leave = hub.listen({
    hear({ info }, change): undefined {
      if (change === 'cancelled' && !pressing && info.name.startsWith(prefix)) interrupted();
    },
  });

  return {
    connect(targets) {
      const inputs = inputsOf(owner);
      for (const input of removers.keys()) if (!inputs.includes(input)) removers.delete(input);
      for (const input of inputs) {
        const added = removers.get(input) ?? new Map();
        removers.set(input, added);
        for (const { action } of targets) {
          const { name } = action.slot;
          const index = mapperOf(input).actions.findIndex(({ slot }) => slot.name === name);
          if (index >= 0 && !added.has(name)) added.set(name, addRoutes(input, index, routesFor(action)));
        }
      }
    },
    hold(pushes, time, cancelled) {
      const next = new Map<Control, number>();
      for (const { action, lane, amount, analog } of pushes) {
        const tilts = analog && tiltable.has(action);
        const value = tilts ? amount * (lane & 1 ? 1 : -1) : +(amount >= KEY_AT);
        if (value) next.set(sink.control(device(), nameOf(action.slot, lane, tilts)), value);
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
      for (const added of removers.values()) for (const remove of added.values()) remove();
      leave();
    },
  };
}
