import { listOf } from '../core/check/list-of.js';
import { flag, ofType, oneOf, range, shape } from '../core/check/rules.js';
import { checkControl, findControl, isButton } from '../core/controls/catalog.js';
import { type ButtonControl, MODIFIERS } from '../core/controls/names.js';
import type { Definitions } from '../core/definition.js';
import { type Bindable, checkDevices, playerOf } from '../core/player/player.js';
import type { Control, Device } from '../core/source/control.js';
import { intercept } from '../core/source/intercept.js';
import { hubOf, type Source } from '../core/source/source.js';
import { keepPolled } from '../dom/polling.js';
import { SCHEMES, type Scheme, schemeOf } from './entries.js';

export interface CaptureOptions {
  /** What to wait for. `'button'`, the default, takes half of an axis too, as `'PadLeftStickUp'`. */
  readonly as?: 'button' | 'axis' | 'stick';
  /** Takes only these controls; `'keyboard'` includes the mouse. Default: the keyboard's and the pad's. */
  readonly scheme?: Scheme;
  /** Whether a key pressed under Control, Shift, Alt or Meta is a chord. Default true. */
  readonly chords?: boolean;
  /** Controls that end it with no result. Default `['Escape']`. */
  readonly cancelWith?: readonly ButtonControl[];
  /** Milliseconds after which it ends with no result. Default: never. */
  readonly timeout?: number;
  readonly signal?: AbortSignal;
  /** The devices to listen to. Default: the input's. */
  readonly devices?: readonly Device[];
  /** One more source to listen to, such as a `manual()` one for the clicks in your dialog. */
  readonly source?: Source;
}

const RULES = {
  as: oneOf(['button', 'axis', 'stick']),
  scheme: oneOf(SCHEMES),
  chords: flag,
  cancelWith: listOf((name) => checkControl(name as string, isButton, 'control in cancelWith')),
  timeout: range(0, 3_600_000),
  signal: ofType('object'),
  devices: checkDevices,
  source: ofType('object'),
};

/** The control's name in a binding of that form, if it has one. */
function nameAs(form: CaptureOptions['as'], button: string, { info, side }: Control): string | undefined {
  if (form === 'stick') return info.partOf;
  if (form === 'axis') return info.axis ? info.name : undefined;
  // The negative side of a custom control has no name.
  return findControl(button)?.button && (side > 0 || info.halves) ? button : undefined;
}

/**
 * Waits for the next control that the player presses, or gives `undefined` if it is cancelled, aborted or timed out.
 * Meanwhile no input on the same sources hears a press.
 */
export function captureControl<Of extends Definitions>(
  input: Bindable<Of>,
  options: CaptureOptions = {},
): Promise<string | undefined> {
  shape(RULES)(options, 'capture options');
  const { scheme, chords = true, cancelWith = ['Escape'], timeout, signal, source } = options;
  const hubs = [...playerOf(input).hubs, ...(source ? [hubOf(source)] : [])];
  const devices = (options.devices ?? input.devices)?.concat(source?.devices ?? []);
  if (signal?.aborted) return Promise.resolve(undefined);

  return new Promise((resolve) => {
    const modifiers = new Set<string>();
    const stop = intercept(hubs, { devices, claims: true, press, release });
    const stopPolling = keepPolled(hubs);
    // An unmapped trigger rests at -1, so a return to that end must not be captured as a press.
    const resting = new Map(hubs.flatMap((hub) => hub.sink.controls.map((control) => [control, control.value])));
    const abort = (): void => finish(undefined);
    const timer = timeout === undefined ? undefined : setTimeout(abort, timeout);
    signal?.addEventListener('abort', abort);

    function finish(result: string | undefined, instant?: boolean): void {
      clearTimeout(timer);
      stopPolling();
      signal?.removeEventListener('abort', abort);
      // One wheel event can hold several notches, and the rest must not reach the game.
      if (instant) queueMicrotask(stop);
      else stop();
      resolve(result);
    }

    function press(button: string, control: Control): void {
      if (control.info.raw && control.value < 0 && (resting.get(control) ?? 0) < -0.9) return;
      const name = nameAs(options.as, button, control);
      const wanted = scheme ? schemeOf(button) === scheme : schemeOf(button) !== 'touch';
      if ((cancelWith as string[]).includes(button)) abort();
      else if (name && wanted && chords && control.info.modifier) modifiers.add(name);
      else if (name && wanted)
        finish([...(schemeOf(name) === 'keyboard' ? heldModifiers() : []), name].join('+'), control.info.instant);
    }

    /** A modifier that is pressed and released on its own is captured as a plain key. */
    function release(name: string): void {
      if (modifiers.has(name)) finish(name);
    }

    function heldModifiers(): string[] {
      const down = hubs
        .flatMap((hub) => hub.sink.controls)
        .filter(({ info, value }) => value && modifiers.has(info.name));
      return MODIFIERS.filter((modifier) => down.some(({ info }) => info.modifier === modifier));
    }
  });
}
