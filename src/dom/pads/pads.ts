import type { Device, Listener } from '../../core/source/hub.js';
import type { Page } from '../page.js';
import { createPadReader, type Pad } from './pad.js';

/** A listener that also hears of pads that come and go. */
export interface PlugListener extends Listener {
  plugged?(pad: Pad): void;
}

type Seen = { -readonly [Key in keyof Pad]: Pad[Key] };

const NONE: readonly (Gamepad | null)[] = [];

export function listGamepads(window: Window): readonly (Gamepad | null)[] {
  try {
    return window.navigator.getGamepads();
  } catch {
    // A frame's policy can forbid pads, and Firefox has none on an insecure page.
    return NONE;
  }
}

/** Adds pads to `devices` as they are met. Returns what polls them, which does nothing while there are none. */
export function pollPads(page: Page, devices: Device[], isAway: () => boolean): () => void {
  const { hub, window } = page;
  const { pollRate = 250 } = page.options;
  const slots: ({ readonly pad: Seen; readonly read: ReturnType<typeof createPadReader> } | undefined)[] = [];
  let connected = 0;
  let timer = 0;
  let scanning = false;
  let attached = true;

  function announce(pad: Seen, isConnected: boolean): void {
    pad.connected = isConnected;
    connected += isConnected ? 1 : -1;
    window.clearInterval(timer);
    // A pad has no events, so a tap between two slow frames is seen only by looking in between.
    if (connected && pollRate) timer = window.setInterval(scan, 1000 / pollRate);
    for (const listener of hub.listeners as PlugListener[]) listener.plugged?.(pad);
  }

  function plug(gamepad: Gamepad, index: number): void {
    // An id names a model and not a unit. Between two of one model, the old place is the only hint.
    const absent = (devices as Seen[]).filter(({ name, connected }) => !connected && name === gamepad.id);
    const pad = absent.find((old) => old.index === index) ?? absent[0] ?? { kind: 'pad', name: gamepad.id };
    if (!absent.length) devices.push(pad);
    pad.index = index;
    pad.standard = gamepad.mapping === 'standard';
    slots[index] = { pad, read: createPadReader(hub, pad, gamepad) };
    announce(pad, true);
  }

  function unplug(index: number): void {
    const pad = slots[index]?.pad;
    slots[index] = undefined;
    if (!pad) return;
    hub.cancel(pad);
    announce(pad, false);
  }

  function scan(): void {
    // A listener may make an input, which polls, or dispose of the last one.
    if (scanning) return;
    scanning = true;
    try {
      const gamepads = listGamepads(window);
      hub.time = performance.now();
      for (let i = 0; i < slots.length; i++) {
        if (gamepads[i]?.id !== slots[i]?.pad.name || gamepads[i]?.connected === false) unplug(i);
      }
      for (let i = 0; attached && i < gamepads.length; i++) {
        const gamepad = gamepads[i];
        if (!gamepad || gamepad.connected === false) continue;
        if (!slots[i]) plug(gamepad, i);
        // Pads go on reporting to a page that has lost the focus.
        slots[i]?.read(gamepad, isAway());
      }
    } finally {
      scanning = false;
    }
  }

  page.on(window, ['gamepadconnected', 'gamepaddisconnected', 'focus'], scan);
  page.undo.push(() => {
    attached = false;
    for (const index of slots.keys()) unplug(index);
  });
  scan();
  return () => connected && scan();
}
