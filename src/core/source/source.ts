import { list, ofType, refuse, shape } from '../check/rules.js';
import type { ControlTest } from '../controls/catalog.js';
import { type Change, type Control, type Device, isUse, moveToFront, type Writable } from './control.js';
import { createSink, type DeviceOptions, type PageSink, type Sink } from './sink.js';
import type { TickSpan } from './tick-span.js';

/** Where an input's events come from. Any number of inputs can share one. */
export interface Source {
  /** Every device that the source has met. */
  readonly devices: readonly Device[];
}

export interface SourceOptions {
  /**
   * Runs when the first input starts to listen. A function that it returns runs after the last one has left, and the
   * devices that were connected through the sink are then disconnected.
   */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function with no return statement must fit.
  attach(sink: Sink): (() => unknown) | void;
  /** Runs before each tick and each change of an input, for devices that send no events. */
  poll?(): void;
  /**
   * The time on the clock that stamps the events. With it, a plain `tick()` can tell that the game has been stopped.
   * Unless `exact`, a reading from the last 50 ms will do.
   */
  now?(exact: boolean): number;
  /** Devices that are always there. They come first in `source.devices`. */
  readonly devices?: readonly DeviceOptions[];
}

export interface Listener {
  /** The devices that it listens to. Default: all. */
  readonly devices?: readonly Device[];
  /** Only a player has this. It is told of each use of a device, even one that a menu keeps from it. */
  use?(device: Device): void;
  /** Returning true keeps the event from the listeners behind this one. */
  hear?(control: Control, change: Change): boolean | undefined;
  /** A device has come or gone. */
  plugged?(device: Device): void;
  /** The source needs polls again: see `Hub.idle`. */
  woke?(): void;
  /** Whether the control should lose its platform default now. `shortcut` says that Control, Command or Alt is down. */
  claims?(control: Control, shortcut?: boolean): boolean;
  /** Whether the listeners behind this one have no say in the control's default, as under an open menu. */
  hides?(control: Control): boolean;
  /** Whether a control that passes `test` is bound and active, and may lose its default. */
  binds?(test: ControlTest): boolean;
}

/** A source as its listeners see it. */
export interface Hub {
  readonly sink: PageSink;
  /** While a loop runs the game's `tick`, that tick. */
  runningTick: TickSpan | undefined;
  /** The devices that have been used, latest first. A player of several sources adds those of the others. */
  readonly used: Device[];
  /** The listeners that are players. */
  readonly players: readonly Listener[];
  /** What removes each pad set-up that a player has made, by the pad's name. One outlasts its player. */
  readonly padSetUps: Map<string, () => void>;
  readonly now: SourceOptions['now'];
  poll(): void;
  /** A poll would find nothing, so whoever polls on a timer can stop until `woke`. */
  readonly idle: boolean;
  /** While a platform has nothing to look for, it can spare every tick the call of its `poll`. */
  setIdle(idle: boolean): void;
  readonly listeners: readonly Listener[];
  /** Adds a listener, behind the others, `first`, or first but for open menus, and returns what removes it. */
  listen(listener: Listener, first?: boolean | 'behindMenus'): () => void;
  /** Whether a listener that `counts` takes the control's default away. */
  claims(control: Control, shortcut?: boolean, counts?: (listener: Listener) => boolean): boolean;
  binds(test: ControlTest): boolean;
  /** A platform sets this while it is attached, and a listener calls it when the answers of `binds` may have changed. */
  bindingsChanged: (() => void) | undefined;
}

const HUB = Symbol();

export const hubOf = (source: Source): Hub =>
  (source as Source & { [HUB]?: Hub })?.[HUB] ?? refuse('source', source, 'from browser(), manual() or createSource()');

/** Makes a source for a device or a platform of your own. */
export function createSource(options: SourceOptions): Source {
  const callback = ofType('function');
  shape({ attach: callback, poll: callback, now: callback, devices: list }, 'attach')(options, 'source options');
  const devices: Device[] = [];
  // The list is replaced and never edited, so a listener may come or go during an event.
  let listeners: readonly Listener[] = [];
  let detach: unknown;
  let mayPoll = false;
  const used: Device[] = [];

  function setListeners(next: readonly Listener[]): void {
    hub.listeners = listeners = next;
    hub.players = next.filter((listener) => listener.use);
    hub.bindingsChanged?.();
  }

  const sink = createSink(
    devices,
    (control, change) => {
      if (isUse(change)) {
        const { players } = hub;
        moveToFront(used, control.device);
        for (let i = 0; i < players.length; i++) players[i].use?.(control.device);
      }
      const now = listeners;
      for (let i = 0; i < now.length; i++) if (now[i].hear?.(control, change)) break;
    },
    (device) => {
      for (const listener of listeners) listener.plugged?.(device);
    },
  );
  const permanent = options.devices?.map((device) => sink.connect(device)) ?? [];

  function disconnectOthers(): void {
    for (const device of devices) if (!permanent.includes(device)) sink.disconnect(device);
  }

  const hub: Writable<Hub> = {
    sink,
    used,
    now: options.now,
    players: listeners,
    padSetUps: new Map(),
    listeners,
    runningTick: undefined,
    idle: !options.poll,
    setIdle(idle) {
      const wakes = hub.idle && !idle;
      hub.idle = idle;
      if (wakes) for (const listener of listeners) listener.woke?.();
    },
    poll() {
      if (hub.idle || !mayPoll) return;
      // What a poll finds may make a listener create or change an input, which would poll again.
      mayPoll = false;
      try {
        options.poll?.();
      } finally {
        mayPoll = listeners.length > 0;
      }
    },
    listen(listener, first) {
      if (!listeners.length) {
        // A device may have been connected late, by a promise that outlived the last attachment.
        disconnectOthers();
        detach = options.attach(sink);
        mayPoll = !!options.poll;
      }
      const ahead = listeners.filter((other) => !first || (first !== true && other.hides));
      setListeners([...new Set([...ahead, listener, ...listeners])]);
      return () => {
        if (!listeners.includes(listener)) return;
        setListeners(listeners.filter((other) => other !== listener));
        if (listeners.length) return;
        mayPoll = false;
        hub.bindingsChanged = undefined;
        if (typeof detach === 'function') detach();
        disconnectOthers();
        sink.cancel();
      };
    },
    claims(control, shortcut, counts) {
      for (let i = 0; i < listeners.length; i++) {
        if (listeners[i].claims?.(control, shortcut) && (!counts || counts(listeners[i]))) return true;
        if (listeners[i].hides?.(control)) return false;
      }
      return false;
    },
    binds: (test) => listeners.some((listener) => listener.binds?.(test)),
    bindingsChanged: undefined,
  };
  return { devices, [HUB]: hub } as Source;
}
