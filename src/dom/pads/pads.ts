import type { Page } from '../page.js';
import { watchMirrors } from './mirror.js';
import { openConnection, type Pad, type PadSink } from './pad.js';

const NONE: readonly (Gamepad | null)[] = [];

export function listGamepads(window: Window): readonly (Gamepad | null)[] {
  try {
    return window.navigator.getGamepads();
  } catch {
    // A frame's policy can forbid pads, and Firefox has none on an insecure page.
    return NONE;
  }
}

/** Connects pads as they are met. Returns what polls them, and says whether there are any. */
export function pollPads(page: Page, isAway: () => boolean): () => boolean {
  const { sink, window } = page;
  const slots = (sink as PadSink).connections;
  const findMirrors = watchMirrors(slots);
  let connected = 0;
  let timer = 0;
  let pollRate = 0;
  let scanning = false;
  let attached = true;

  function count(change: number): void {
    pollRate = page.options().pollRate ?? 250;
    connected += change;
    page.hub.setIdle(false);
    window.clearInterval(timer);
    // A pad has no events, so a tap between two slow frames is seen only by looking in between.
    if (connected && pollRate) timer = window.setInterval(scan, 1000 / pollRate);
  }

  function plug(gamepad: Gamepad, index: number): void {
    // A pad's id names its model, with no serial number. To tell two of one model apart, the old index is the only
    // hint.
    const old = (sink.devices as Pad[]).find((pad) => !pad.connected && pad.name === gamepad.id && pad.index === index);
    const known = { kind: 'pad', name: gamepad.id, index, standard: gamepad.mapping === 'standard' } as const;
    const pad = sink.connect(Object.assign(old ?? {}, known)) as Pad;
    // A listener that heard of the pad may have disposed of the last input.
    if (!attached) return;
    slots[index] = openConnection(page.hub, pad, gamepad);
    count(1);
  }

  function unplug(index: number, time?: number): void {
    const pad = slots[index]?.pad;
    slots[index] = undefined;
    if (!pad) return;
    count(-1);
    sink.disconnect(pad, time);
  }

  function scan(): void {
    // A listener may make an input, which polls, or dispose of the last one.
    if (scanning) return;
    scanning = true;
    try {
      const gamepads = listGamepads(window);
      const time = performance.now();
      for (let i = 0; i < slots.length; i++) {
        if (gamepads[i]?.id !== slots[i]?.pad.name || gamepads[i]?.connected === false) unplug(i, time);
      }
      for (let i = 0; attached && i < gamepads.length; i++) {
        const gamepad = gamepads[i];
        if (!gamepad || gamepad.connected === false) continue;
        if (!slots[i]) plug(gamepad, i);
        slots[i]?.measure(gamepad, time);
      }
      // An input that has come or gone may have had a rate of its own.
      if (connected && pollRate !== (page.options().pollRate ?? 250)) count(0);
      findMirrors(time);
      // Pads go on reporting to a page that has lost the focus.
      for (let i = 0; i < slots.length; i++) slots[i]?.send(time, isAway());
    } finally {
      scanning = false;
    }
  }

  page.on(window, ['gamepadconnected', 'gamepaddisconnected', 'focus'], scan);
  page.on(page.document, ['visibilitychange'], scan);
  page.undo.push(() => {
    attached = false;
    for (const index of slots.keys()) unplug(index);
  });
  scan();
  return () => {
    if (connected) scan();
    return connected > 0;
  };
}
