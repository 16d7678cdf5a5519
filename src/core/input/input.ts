import { maxWaiting } from '../actions/button.js';
import { anything, list, ofType, type Rule, refuse, shape } from '../check/rules.js';
import type { Checked } from '../controls/bindings.js';
import { DEVICE_KINDS } from '../controls/catalog.js';
import type { Actions, BindingOf, ContextOf, Definitions, NameOf, NamesWith } from '../definition.js';
import { createMapper, MAPPER } from '../mapper/index.js';
import { ReaderCore } from '../reader/core.js';
import { READER, type Readable } from '../reader/reader.js';
import { clockOf } from '../snapshot/layout.js';
import type { Device } from '../source/control.js';
import { hubOf, type Source } from '../source/source.js';

export interface InputOptions<Context extends string = string> {
  readonly source: Source | readonly Source[];
  /** Ticks per second, from 1 to 1000. Default 60. */
  readonly tickRate?: number;
  /** The contexts that are active at first. Default: the first one declared. */
  readonly contexts?: readonly Context[];
  /** The devices to listen to. Default: all. */
  readonly devices?: readonly Device[];
  /** How many presses of one button may wait for a tick. Default 64. */
  readonly maxWaiting?: number;
}

/** A mapper and a reader: devices in, one snapshot and the actions out on each tick. */
export interface Input<Of extends Definitions = Definitions> extends Readable<Of> {
  /** The last tick's bytes. The array is reused, so copy it to keep it. */
  readonly snapshot: Uint8Array;
  /** How many presses found their queue full. A diagnostic: a simulation must not read it. */
  readonly dropped: number;
  readonly paused: boolean;
  readonly contexts: readonly ContextOf<Of>[];
  /** The devices that it listens to, or undefined for all. */
  readonly devices: readonly Device[] | undefined;
  /** The device that the player used last. A drifting stick or a nudged mouse is no use. */
  readonly lastDevice: Device | undefined;
  /**
   * Runs one tick, with the events stamped before `until`. With no `until`, or with `all`, it takes every event
   * that has arrived. Returns `snapshot`.
   */
  tick(until?: number, all?: boolean): Uint8Array;
  /**
   * Runs one tick that is `ms` long, with all that has arrived. The actions must have an `elapsed()`. A negative `ms`
   * or NaN counts as 0, and more than its `max` counts as that. Returns `snapshot`.
   */
  update(ms: number): Uint8Array;
  /** A loop calls this around the game's `tick`. Pass it on if you wrap an input in a `Tickable` of your own. */
  stepping?(inside: boolean, threw?: boolean): void;
  /** Cancels what is held and drops what waits. Nothing pressed from now on is ever delivered. */
  pause(): void;
  resume(): void;
  /** Sets a `bytes` action from the next tick on. */
  write(action: NamesWith<Of, { data: Uint8Array }> | { readonly data: Uint8Array }, data: ArrayLike<number>): void;
  /** Lists the active contexts. A later one hides the controls that it binds from earlier ones. */
  setContexts(names: readonly ContextOf<Of>[]): void;
  /** Listens only to these devices, or with none given to all. */
  setDevices(devices?: readonly Device[]): void;
  rebind<Name extends NameOf<Of>, const Bindings extends readonly BindingOf<Of[Name]>[]>(
    action: Name | Actions<Of>[Name],
    bindings: Bindings & Checked<Bindings>,
  ): void;
  /** Leaves its sources for good. */
  dispose(): void;
}

/** A gap in the list, such as a pad that has not connected yet, stands for no device. */
const deviceList: Rule = (value, name) => {
  list(value, name);
  for (const device of value as Device[]) {
    if (device && !DEVICE_KINDS.includes(device.kind)) refuse(name, device, 'a device, such as source.keyboard');
  }
};

export function createInput<Of extends Definitions<NameOf<Of>>>(
  definitions: Of,
  options: InputOptions<NoInfer<ContextOf<Of>>>,
): Input<Of> {
  const rules = { source: anything, tickRate: anything, contexts: list, devices: deviceList, maxWaiting };
  shape(rules)(options, 'input options');
  const reader = new ReaderCore(definitions, options.tickRate);
  const { tickRate } = reader;
  const layout = reader.ownLayout();
  const tickLength = 1000 / tickRate;
  const longest = clockOf(layout)?.options.max as number | undefined;
  const hubs = [...new Set([options.source].flat())].map(hubOf);
  const needsSource = layout.slots.some(({ definition: { type } }) => type.routes ?? type.builtIn);
  const takesWrites = layout.slots.some(({ definition }) => definition.type.writtenByGame);
  if (!hubs.length && needsSource && !takesWrites) refuse('source', options.source, 'a list of at least one');
  const declared = Object.values(definitions).flatMap((definition) => definition.options.context ?? []);
  const snapshot = reader.before.slice();

  function publish(bytes: Uint8Array, from: number, to: number): void {
    snapshot[0] = bytes[0];
    for (let at = from; at < to; at++) snapshot[at] = bytes[at];
    reader.advance(bytes, from, to);
  }

  function step(): void {
    reader.notify('beforeTick');
    mapper.tick(publish);
    reader.notify('afterTick', snapshot);
  }

  /** Makes a change to the mapper known. */
  const changing =
    <Given extends unknown[]>(change: (...given: Given) => void) =>
    (...given: Given): void => {
      change(...given);
      reader.notify('changed');
    };

  const input = {
    actions: reader.actions,
    definitions,
    tickRate,
    fingerprint: reader.tune(),
    snapshot,
    dropped: 0,
    paused: true,
    contexts: options.contexts?.slice() ?? declared.slice(0, 1),
    devices: options.devices?.slice(),
    lastDevice: undefined as Device | undefined,
    tick(until?: number, all?: boolean): Uint8Array {
      span.open(until ?? Infinity, all ?? until === undefined, tickLength);
      // Most ticks change nothing, and these few loads are then all that they cost.
      if (mapper.poll() || reader.observers.length) step();
      else if (reader.awake) reader.repeat();
      return snapshot;
    },
    update(ms: number): Uint8Array {
      if (!longest) refuse('call', 'update', 'for an input with no elapsed(). Add `dt: elapsed()` to its actions');
      if (typeof ms !== 'number') refuse('ms', ms, 'a number');
      span.open(Infinity, true, ms > 0 ? Math.min(ms, longest) : 0);
      mapper.poll();
      step();
      return snapshot;
    },
    stepping(inside: boolean, threw = false): void {
      for (let i = 0; i < hubs.length; i++) hubs[i].setRunningTick(inside ? span : undefined);
      if (!inside) reader.notify('stepped', threw);
    },
    save: (into?: Uint8Array) => reader.save(into),
    write(action: unknown, data: ArrayLike<number>): void {
      const slot = layout.slots[reader.indexOf(action)];
      if (!slot.definition.type.writtenByGame) refuse('action to write', slot.name, 'made by bytes()');
      ofType('object')(data, 'data');
      if (data.length !== slot.size) refuse('data length', data.length, `that of "${slot.name}"`, slot.size);
      mapper.edit(slot).set(data, slot.at);
    },
    pause: changing(() => mapper.setPaused(true)),
    resume: changing(() => mapper.setPaused(false)),
    setContexts: changing((names: readonly string[]) => mapper.setContexts(names)),
    setDevices: changing((devices?: readonly Device[]) => {
      if (devices !== undefined) deviceList(devices, 'devices');
      mapper.change(() => {
        input.devices = devices?.slice();
      });
    }),
    rebind: changing((action: unknown, bindings: unknown[]) => mapper.rebind(reader.indexOf(action), bindings)),
    dispose: changing(() => mapper.dispose()),
    [READER]: reader,
  };
  const mapper = createMapper(layout, hubs, input, options.maxWaiting ?? 64);
  const { span } = mapper;
  return Object.assign(input, { [MAPPER]: mapper }) as unknown as Input<Of>;
}
