import { createSource, type Device, type Sink, type Source } from 'tickwise';
import { KEYS, MOUSE_BUTTONS, PAD_AXES, PAD_BUTTONS } from './controls.js';
import { type Event, takeEvents } from './events.js';
import { type Handle, sdl, type Window } from './sdl.js';

export interface WindowListeners {
  onFocus?(focused: boolean): void;
  onClose?(): void;
}

export interface WindowSource {
  readonly source: Source;
  /** Hands the window's events to the source. Call it on every frame: a paused game has no ticks to poll on. */
  pump(now: number): void;
}

/** The keyboard, the mouse and the gamepads of an SDL window. */
export function windowSource(window: Window, { onFocus, onClose }: WindowListeners = {}): WindowSource {
  let devices: ReturnType<typeof connectDevices> | undefined;
  const source = createSource({
    attach(sink) {
      devices = connectDevices(sink, window);
      return () => {
        devices?.close();
        devices = undefined;
      };
    },
  });

  function pump(now: number): void {
    // SDL 2 stamps an event when it is pumped, so its own stamps say no more than `now` does.
    for (const event of takeEvents()) {
      devices?.send(event, now);
      if (event.type === 'close') onClose?.();
      if (event.type === 'focus' || event.type === 'blur') onFocus?.(event.type === 'focus');
    }
  }
  return { source, pump };
}

function connectDevices(sink: Sink, { width, height }: Window) {
  const keyboard = sink.connect({ kind: 'keyboard', name: 'Keyboard' });
  const mouse = sink.connect({ kind: 'mouse', name: 'Mouse' });
  const pads = new Map<number, { device: Device; handle: Handle }>();

  function openPads(): void {
    for (let index = 0; index < sdl.joystickCount(); index++) {
      const id = sdl.joystickId(index);
      // A joystick for which SDL has no mapping does not open as a pad.
      const handle = !pads.has(id) && sdl.openPad(index);
      if (handle) pads.set(id, { handle, device: sink.connect({ kind: 'pad', name: sdl.padName(handle) ?? 'Pad' }) });
    }
  }

  function closePad(id: number): void {
    const pad = pads.get(id);
    if (!pad) return;
    pads.delete(id);
    sdl.closePad(pad.handle);
    sink.disconnect(pad.device);
  }

  function send(event: Event, time: number): void {
    // SDL knows more keys and buttons than have a name here.
    const set = (device: Device | undefined, control: Parameters<Sink['set']>[1] | undefined, value: number): void => {
      if (device && control) sink.set(device, control, value, time);
    };
    // A click lands where the pointer is, so the place goes first.
    if ('x' in event) sink.point(mouse, event.x / width, event.y / height, time);

    if (event.type === 'key') set(keyboard, KEYS.get(event.scancode), +event.down);
    else if (event.type === 'mouseButton') set(mouse, MOUSE_BUTTONS[event.button - 1], +event.down);
    else if (event.type === 'mouseMove') sink.move(mouse, 'MouseMove', event.dx, event.dy, time);
    else if (event.type === 'wheel') sink.move(mouse, 'Wheel', event.right, -event.up, time);
    else if (event.type === 'padButton') set(pads.get(event.id)?.device, PAD_BUTTONS[event.button], +event.down);
    else if (event.type === 'padAxis') set(pads.get(event.id)?.device, PAD_AXES[event.axis], event.value);
    else if (event.type === 'padAdded') openPads();
    else if (event.type === 'padRemoved') closePad(event.id);
    else if (event.type === 'blur') sink.cancel(undefined, undefined, time);
  }

  openPads();
  return { send, close: () => [...pads.keys()].forEach(closePad) };
}
