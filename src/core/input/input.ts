import { maxWaiting } from '../actions/button.js';
import { anything, list, ofType, oneOf, range, refuse, shape } from '../check/rules.js';
import type { Checked } from '../controls/bindings.js';
import type { Actions, BindingOf, ContextOf, Definitions, NameOf, NamesWith } from '../definition.js';
import { Mapper, type MapperOptions, StallWatch } from '../mapper/index.js';
import { type Bindable, checkDevices, PLAYER, PlayerCore } from '../player/player.js';
import { ReaderCore } from '../reader/core.js';
import { READER, type Readable } from '../reader/reader.js';
import { clockOf } from '../snapshot/layout.js';
import type { Device } from '../source/control.js';
import type { Source } from '../source/source.js';
import { MAPPER } from './parts.js';

export interface InputOptions<Context extends string = string> extends MapperOptions {
  readonly source: Source | readonly Source[];
  /** Ticks per second, from 1 to 1000. Default 60. */
  readonly tickRate?: number;
  /** The contexts that are active at first. Default: the first one declared. */
  readonly contexts?: readonly Context[];
  /** The devices to listen to. Default: all. */
  readonly devices?: readonly Device[];
}

/** A mapper and a reader: devices in, one snapshot and the actions out on each tick. */
export interface Input<Of extends Definitions = Definitions> extends Readable<Of>, Bindable<Of> {
  /** The last tick's bytes. The array is reused, so copy it to keep it. */
  readonly snapshot: Uint8Array;
  /** How many presses found their queue full, or were too old after a stall. A diagnostic: a simulation must not read it. */
  readonly dropped: number;
  readonly paused: boolean;
  /** `createPause` holds it, so `tick` and `update` run no tick. */
  readonly stopped: boolean;
  readonly contexts: readonly ContextOf<Of>[];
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
  stepping(inside: boolean, threw?: boolean): void;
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

export const INPUT_RULES = {
  tickRate: anything,
  contexts: list,
  devices: checkDevices,
  maxWaiting,
  maxStall: range(0, Infinity),
  clock: ofType('function'),
};

/** Makes a player with one input. */
export function createInput<Of extends Definitions<NameOf<Of>>>(
  definitions: Of,
  options: InputOptions<NoInfer<ContextOf<Of>>>,
): Input<Of> {
  shape({ source: anything, ...INPUT_RULES })(options, 'input options');
  const player = new PlayerCore(definitions, options.source, options.devices);
  const [input, start] = inputFor(player, definitions, { ...options, devices: undefined });
  player.attach(input, start);
  return input;
}

/** Makes an input of the player's, and what starts it. With `devices` it has a list of its own, and not the player's. */
export function inputFor<Of extends Definitions>(
  player: PlayerCore,
  definitions: Of,
  options: Omit<InputOptions, 'source'>,
): [input: Input<Of>, start: () => void] {
  const reader = new ReaderCore(definitions, options.tickRate);
  const { tickRate } = reader;
  const { hubs } = player;
  const layout = reader.ownLayout();
  const { slots } = layout;
  const chosen = slots.map(({ name, definition }) => player.actionFor(name, definition));
  const longest = clockOf(layout)?.options.max as number | undefined;
  const declared = [...new Set(Object.values(definitions).flatMap((definition) => definition.options.context ?? []))];
  const snapshot = reader.before.slice();
  const deviceOwner = options.devices ? { devices: options.devices.slice() } : player;
  let stopObserving: (() => void) | undefined;

  function checkContexts(names: readonly string[]): string[] {
    list(names, 'contexts');
    for (const name of names) oneOf(declared)(name, 'context');
    return [...names];
  }

  function step(): void {
    reader.notify('beforeTick');
    mapper.tick();
    const { draft, editedFrom, editedTo } = mapper;
    mapper.editedFrom = draft.length;
    mapper.editedTo = 0;
    snapshot[0] = draft[0];
    for (let at = editedFrom; at < editedTo; at++) snapshot[at] = draft[at];
    reader.advance(draft, editedFrom, editedTo);
    reader.notify('afterTick', snapshot);
  }

  let pausedByGame = true;
  function setPaused(paused: boolean): void {
    if (paused === pausedByGame || !stopObserving) return;
    player.change(() => {
      pausedByGame = paused;
    });
  }

  const input = {
    actions: reader.actions,
    definitions,
    tickRate,
    fingerprint: reader.tune(),
    snapshot,
    dropped: 0,
    paused: true,
    exact: slots.some(({ options }) => options.subTick),
    stopped: false,
    contexts: checkContexts(options.contexts ?? declared.slice(0, 1)),
    devices: deviceOwner.devices,
    lastDevice: undefined as Device | undefined,
    tick(until?: number, all?: boolean): Uint8Array {
      if (mapper.standIn?.()) return snapshot;
      span.open(until ?? Infinity, all ?? until === undefined, mapper.tickLength);
      const changes = mapper.poll();
      const endsStall = stalls.tick(until, 0);
      // Most ticks change nothing, and these few loads are then all that they cost.
      if (changes || endsStall || reader.observers.length) step();
      else if (reader.awake) reader.repeat();
      return snapshot;
    },
    update(ms: number): Uint8Array {
      if (!longest) refuse('call', 'update', 'for an input with no elapsed(). Add `dt: elapsed()` to its actions');
      if (typeof ms !== 'number') refuse('ms', ms, 'a number');
      if (mapper.standIn?.()) return snapshot;
      span.open(Infinity, true, ms > 0 ? Math.min(ms, longest) : 0);
      mapper.poll();
      stalls.tick(undefined, ms);
      step();
      return snapshot;
    },
    stepping(inside: boolean, threw = false): void {
      for (let i = 0; i < hubs.length; i++) hubs[i].runningTick = inside ? span : undefined;
      if (!inside) reader.notify('stepped', threw);
    },
    save: (into?: Uint8Array) => reader.save(into),
    write(action: unknown, data: ArrayLike<number>): void {
      const slot = slots[reader.indexOf(action)];
      if (!slot.definition.type.writtenByGame) refuse('action to write', slot.name, 'made by bytes()');
      ofType('object')(data, 'data');
      if (data.length !== slot.size) refuse('data length', data.length, `that of "${slot.name}"`, slot.size);
      mapper.edit(slot).set(data, slot.at);
    },
    pause: () => setPaused(true),
    resume: () => setPaused(false),
    setContexts(names: readonly string[]): void {
      // A game may set the same contexts on every tick, and that is no change.
      if (JSON.stringify(names) === JSON.stringify(input.contexts)) return;
      const contexts = checkContexts(names);
      player.change(() => Object.assign(input, { contexts }));
    },
    setDevices: (devices?: readonly Device[]) => player.setDevices(devices, deviceOwner),
    rebind: (action: unknown, bindings: unknown[]) => player.rebind(chosen[reader.indexOf(action)], bindings),
    dispose(): void {
      try {
        player.batch(() => {
          setPaused(true);
          player.remove(mapper);
        });
      } finally {
        stopObserving?.();
        stopObserving = undefined;
        if (player.handle === input) player.dispose();
      }
    },
    [READER]: reader,
    [PLAYER]: player,
  };
  const mapper = new Mapper(input, player, layout, options, followPlayer);
  const stalls = new StallWatch(mapper, hubs);
  const { span } = mapper;

  /** The player's settings as last taken. A server may have overruled one since, for this input alone. */
  const taken = slots.map(({ changes }) => changes);

  function followPlayer(): void {
    const changed = [...chosen.keys()].filter((index) => taken[index] !== chosen[index].changes);
    for (const index of changed) {
      taken[index] = chosen[index].changes;
      reader.setChanges(index, taken[index]);
    }
    if (changed.length) input.fingerprint = reader.tune();
    input.stopped = player.pauses.some(({ target, held }) => held && (target === input || target === player.handle));
    input.paused = pausedByGame || input.stopped;
    input.devices = deviceOwner.devices;
    input.lastDevice = player.lastDeviceOf(input);
  }

  /** An input starts paused, so that what is held already is treated as it is after any pause. */
  function start(): void {
    player.members = [...player.members, mapper];
    mapper.obey();
    for (const hub of hubs) for (const control of hub.sink.controls) mapper.hear(control, 'found');
    stopObserving = player.observe({ changed: () => reader.notify('changed') });
    setPaused(false);
  }
  return [Object.assign(input, { [MAPPER]: mapper }) as unknown as Input<Of>, start];
}
