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
 * players' controls apart.
 */
export class Presser {
  /** The value of each control that is down. */
  held = new Map<Control, number>();

  readonly #owner: Bindable;
  readonly #prefix: string;
  readonly #device: Device = { kind: 'touch', name: 'On-screen controls', connected: true };
  readonly #connected = new Map<PlayerAction, { readonly analog: boolean; remove(): void }>();

  constructor(owner: Bindable, prefix: string) {
    this.#owner = owner;
    this.#prefix = prefix;
  }

  #nameOf({ name }: PlayerAction, lane: number, analog: boolean): string {
    return `${this.#prefix}${encodeURIComponent(name)} ${analog ? 'xy'[lane >> 1] : lane}`;
  }

  /** Routes the on-screen controls to an action. */
  connect(action: PlayerAction): void {
    if (this.#connected.has(action)) return;
    const { type } = action.definition;
    const shape = analogShapeOf(action);
    const control = (lane: number, analog: boolean) => findControl(this.#nameOf(action, lane, analog)) as ControlInfo;
    const routes = (type.directions ?? [undefined]).flatMap((_, lane): Route[] => [
      // A cursor is only steered, and has no lanes to press.
      { control: control(lane, false), held: [], ...(type.shape === 'pointer' ? { toward: lane, shape } : { lane }) },
      ...(shape && lane & 1 ? [{ control: control(lane, true), held: [], toward: lane, signed: true, shape }] : []),
    ]);
    this.#connected.set(action, { analog: !!shape, remove: addRoutes(this.#owner, action.name, routes) });
  }

  /** Takes the routes of all other actions away. */
  keepOnly(actions: readonly PlayerAction[]): void {
    for (const [action, { remove }] of this.#connected) {
      if (!actions.includes(action) && this.#connected.delete(action)) remove();
    }
  }

  /** Holds exactly these. With `cancelled`, those that let go are cancelled and not released. */
  hold(pushes: readonly Push[], time: number, cancelled: boolean): void {
    const [{ sink }] = playerOf(this.#owner).hubs;
    // An input with a list of devices would not hear ours, so the presses then come from its touch screen.
    const listed = [this.#owner, ...inputsOf(this.#owner)].flatMap(({ devices }) => devices ?? []);
    const screen = listed.find(({ kind }) => kind === 'touch') ?? this.#device;
    const before = this.held;
    this.held = new Map();
    for (const { action, lane, amount, analog } of pushes) {
      const tilts = analog && !!this.#connected.get(action)?.analog;
      const value = tilts ? amount * (lane & 1 ? 1 : -1) : +(amount >= KEY_AT);
      if (value) this.held.set(sink.control(screen, this.#nameOf(action, lane, tilts)), value);
    }
    for (const { device, info } of [...before.keys()].filter((control) => !this.held.has(control))) {
      if (cancelled) sink.cancel(device, info.name, time);
      else sink.set(device, info.name, 0, time);
    }
    for (const [{ device, info }, value] of this.held) sink.set(device, info.name, value, time);
  }
}
