import { refuse } from '../check/rules.js';
import { INTERNALS, type WithInternals } from '../internals.js';

/** A keyboard, mouse, touch surface or gamepad. The object stays the same when a pad leaves and returns. */
export interface Device {
  readonly kind: 'keyboard' | 'mouse' | 'touch' | 'pad';
  /** For a pad, the model's name as the platform gives it. */
  readonly name: string;
  readonly connected: boolean;
}

/** Where an input's events come from. Any number of inputs can share one. */
export interface Source {
  /** Every device that the source has met. */
  readonly devices: readonly Device[];
}

/** One physical control, as of its latest event. Listeners copy what they need, so an event allocates nothing. */
export interface Control {
  readonly device: Device;
  readonly name: string;
  /** 0 to 1, or -1 to 1 for an axis. On a motion, 1 says that it was deliberate and not a nudge. */
  value: number;
  time: number;
  /** Where the pointer is, or where the press or drag began, in fractions of the element. */
  x: number;
  y: number;
  /** How far it moved. */
  dx: number;
  dy: number;
}

export const CHANGED = 0;
/** The control can no longer be watched. */
export const CANCELLED = 1;
export const MOVED = 2;
/** A press that went to the page, such as a letter typed in a field. Only diagnostics care. */
export const WITHHELD = 3;

export interface Listener {
  /** Returning true keeps the event from the listeners behind this one. */
  hear(control: Control, change: number): boolean | undefined;
  /** Whether the control should lose its platform default now. `shortcut` says that Control or Command is down. */
  claims?(control: Control, shortcut?: boolean): boolean;
  /** Whether the listeners behind this one have no say in the control's default, as under an open menu. */
  hides?(control: Control): boolean;
  /** The names of the controls that are bound and active and that may lose their default. */
  bound?(): string[];
}

/** The part of a source that is the same on every platform: who listens, and what is held. */
export interface Hub {
  /** The stamp of the events emitted next. It is a field because passing a fraction as an argument would allocate. */
  time: number;
  readonly controls: Control[];
  listeners: readonly Listener[];
  /** Set by a platform while it has devices that must be asked. */
  poll: (() => void) | undefined;
  /** Set by a platform that wants to know when the answers of `bound` may have changed. */
  rebound: (() => void) | undefined;
  /** Makes a control. A device may have several of one name: fingers. */
  add(device: Device, name: string): Control;
  /** Finds the device's control of that name, or makes it. */
  get(device: Device, name: string): Control;
  emit(control: Control, change: number): void;
  /** Emits a change, unless the control has that value already. */
  set(control: Control, value: number): void;
  tap(control: Control): void;
  /** Cancels one control, those of one device, or all. */
  cancel(what?: Control | Device): void;
  claims(control: Control, shortcut?: boolean): boolean;
  /** Adds a listener, behind the others or `first`, and returns what removes it. */
  listen(listener: Listener, first?: boolean): () => void;
}

/** `attach` runs for the first listener, and what it returns runs after the last. */
export function createHub(attach?: () => () => void): Hub {
  const byDevice = new Map<Device, Map<string, Control>>();
  let detach: (() => void) | undefined;
  const hub: Hub = {
    time: -Infinity,
    controls: [],
    listeners: [],
    poll: undefined,
    rebound: undefined,
    add(device, name) {
      const control = { device, name, value: 0, time: -Infinity, x: 0, y: 0, dx: 0, dy: 0 };
      hub.controls.push(control);
      return control;
    },
    get(device, name) {
      if (!byDevice.has(device)) byDevice.set(device, new Map());
      const byName = byDevice.get(device) as Map<string, Control>;
      let control = byName.get(name);
      if (!control) {
        control = hub.add(device, name);
        byName.set(name, control);
      }
      return control;
    },
    emit(control, change) {
      control.time = hub.time;
      // The list is replaced and never edited, so a listener may come or go during an event.
      const { listeners } = hub;
      for (let i = 0; i < listeners.length; i++) if (listeners[i].hear(control, change)) break;
    },
    set(control, value) {
      if (control.value === value) return;
      control.value = value;
      hub.emit(control, CHANGED);
    },
    tap(control) {
      hub.set(control, 1);
      hub.set(control, 0);
    },
    cancel(what) {
      // Controls at rest are cancelled too: one of them may have switched a toggle on.
      for (const control of hub.controls) {
        if (what && what !== control && what !== control.device) continue;
        control.value = 0;
        hub.emit(control, CANCELLED);
      }
    },
    claims(control, shortcut) {
      const { listeners } = hub;
      for (let i = 0; i < listeners.length; i++) {
        if (listeners[i].claims?.(control, shortcut)) return true;
        if (listeners[i].hides?.(control)) return false;
      }
      return false;
    },
    listen(listener, first) {
      detach ??= attach?.();
      hub.listeners = first ? [listener, ...hub.listeners] : [...hub.listeners, listener];
      hub.rebound?.();
      return () => {
        hub.listeners = hub.listeners.filter((other) => other !== listener);
        hub.rebound?.();
        if (hub.listeners.length) return;
        detach?.();
        detach = undefined;
      };
    },
  };
  return hub;
}

export function hubOf(source: Source): Hub {
  return (source as Source & WithInternals<Hub>)?.[INTERNALS] ?? refuse('source', source, 'from browser() or manual()');
}
