import { flag, list, ofType, oneOf, range, shape } from '../core/check/rules.js';
import { BUTTONS, type ButtonControl, MODIFIERS } from '../core/controls/names.js';
import type { Definitions } from '../core/definition.js';
import { type Input, mapperOf } from '../core/input/input.js';
import type { Control, Device, Hub } from '../core/source/hub.js';
import { intercept } from './intercept.js';
import { SCHEMES, type Scheme, schemeOf } from './rows.js';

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
}

const RULES = {
  as: oneOf(['button', 'axis', 'stick']),
  scheme: oneOf(SCHEMES),
  chords: flag,
  cancelWith: list,
  timeout: range(0, 3_600_000),
  signal: ofType('object'),
};

const modifierOf = (name: string): string | undefined => MODIFIERS.find((modifier) => name.startsWith(modifier));

/** The control's name in a binding of that form, if it has one. */
function nameAs(form: CaptureOptions['as'], button: string, { name }: Control): string | undefined {
  if (form === 'stick') return /^Pad(Left|Right)[XY]$/.test(name) ? `${name.slice(0, -1)}Stick` : undefined;
  if (form === 'axis') return name !== button || name.endsWith('Trigger') ? name : undefined;
  return (BUTTONS as string[]).includes(button) ? button : undefined;
}

export function capture(
  hubs: readonly Hub[],
  devices: readonly Device[] | undefined,
  options: CaptureOptions,
): Promise<string | undefined> {
  shape(RULES)(options, 'capture options');
  const { scheme, chords = true, cancelWith = ['Escape'], timeout, signal } = options;
  for (const name of cancelWith) oneOf(BUTTONS)(name, 'control in cancelWith');
  if (signal?.aborted) return Promise.resolve(undefined);

  return new Promise((resolve) => {
    const modifiers = new Set<string>();
    const stop = intercept(hubs, { devices, claims: true, press, release });
    // A raw trigger rests at one end of its axis. Coming back to rest is no press.
    const resting = new Map(hubs.flatMap((hub) => hub.controls.map((control) => [control, control.value])));
    const abort = (): void => finish(undefined);
    const timer = timeout === undefined ? undefined : setTimeout(abort, timeout);
    signal?.addEventListener('abort', abort);

    function finish(result: string | undefined): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      // One turn of the wheel can be several notches.
      if (result?.includes('Wheel')) queueMicrotask(stop);
      else stop();
      resolve(result);
    }

    function press(button: string, control: Control): void {
      if (control.name.startsWith('PadAxis') && control.value < 0 && (resting.get(control) ?? 0) < -0.9) return;
      const name = nameAs(options.as, button, control);
      const wanted = scheme ? schemeOf(button) === scheme : schemeOf(button) !== 'touch';
      if ((cancelWith as string[]).includes(button)) abort();
      else if (name && wanted && chords && modifierOf(name)) modifiers.add(name);
      else if (name && wanted) finish([...(schemeOf(name) === 'keyboard' ? heldModifiers() : []), name].join('+'));
    }

    /** A modifier that lifts with nothing pressed under it is the control itself. */
    function release(name: string): void {
      if (modifiers.has(name)) finish(name);
    }

    function heldModifiers(): string[] {
      const down = hubs.flatMap((hub) => hub.controls).filter(({ name, value }) => value && modifiers.has(name));
      return MODIFIERS.filter((modifier) => down.some(({ name }) => name.startsWith(modifier)));
    }
  });
}

/**
 * Waits for the next control that the player presses, or gives `undefined` if it is cancelled, aborted or timed out.
 * Meanwhile no input on the same sources hears a press.
 */
export const captureControl = <Of extends Definitions>(
  input: Input<Of>,
  options: CaptureOptions = {},
): Promise<string | undefined> => capture(mapperOf(input).hubs, input.devices, options);
