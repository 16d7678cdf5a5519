import { interceptAndPoll } from '../../bindings/intercept.js';
import { findControl } from '../../core/controls/catalog.js';
import type { Input } from '../../core/input/input.js';
import { mapperOf } from '../../core/mapper/index.js';
import type { Control } from '../../core/source/control.js';

// The menu is steered by fixed controls and never by the game's bindings, so no rebind can make it unusable.

/** In milliseconds. */
const REPEAT_DELAY = 400;
const REPEAT_INTERVAL = 80;

export const stopsOf = (parent: Element): HTMLElement[] => [...parent.querySelectorAll<HTMLElement>('button, input')];

const focusedIn = (dialog: Element): HTMLElement | null => dialog.querySelector(':focus');

/** Moves the focus through a dialog whose controls lie in `.line`s. A slider takes left and right for itself. */
function move(dialog: Element, way: string): void {
  const from = focusedIn(dialog);
  const step = /Up|Left/.test(way) ? -1 : 1;
  const lines = [...dialog.querySelectorAll('.line')].map(stopsOf).filter((stops) => stops.length);
  const at = lines.findIndex((stops) => stops.includes(from as HTMLElement));
  const place = lines[at]?.indexOf(from as HTMLElement) ?? 0;
  const sideways = at >= 0 && (/Left|Right/.test(way) || lines.length === 1);
  if (sideways && from instanceof HTMLInputElement) {
    // A slider moves by at least 5, or one that counts milliseconds would take a minute to cross.
    from.stepUp(step * Math.ceil(5 / +from.step));
    from.dispatchEvent(new Event('input'));
  } else if (sideways) {
    const mirrored = /Left|Right/.test(way) && dialog.matches(':dir(rtl)');
    lines[at][place + (mirrored ? -step : step)]?.focus();
  } else {
    const stops = lines.at((at + step) % lines.length) ?? [];
    (stops.find((stop) => stop.ariaSelected === 'true') ?? stops[0])?.focus();
  }
}

function turnTab(dialog: Element, step: number): void {
  const tabs = stopsOf(dialog).filter((stop) => stop.matches('[role=tab]'));
  tabs.at((tabs.findIndex((tab) => tab.ariaSelected === 'true') + step) % tabs.length)?.focus();
}

const unbindFocused = (dialog: Element): unknown => focusedIn(dialog)?.dispatchEvent(new Event('unbind'));

/** Tab, Enter, Space and Escape are the browser's. */
export function steerByKey(event: KeyboardEvent, dialog: Element, listening: boolean): void {
  // The Enter that began a capture may still be down, and its repeats must not be the answer.
  if (event.repeat) event.stopPropagation();
  if (event.repeat && !/^(Arrow|Tab|Page)/.test(event.key)) {
    event.preventDefault();
  } else if (!listening && !event.altKey && !event.metaKey && /^(Arrow|Delete|Backspace)/.test(event.key)) {
    event.preventDefault();
    if (event.key.startsWith('Arrow')) move(dialog, event.key);
    else unbindFocused(dialog);
  }
}

export interface PadTarget {
  /** The dialog on top. */
  dialog(): Element;
  /** Is told first of each press, on any device. */
  pressed(control: Control): void;
  back(): void;
  /** Is called many times a second. */
  poll(): void;
}

/** Keeps every press from the game, and steers with those of a pad. Returns what stops it. */
export function steerByPad(input: Input, target: PadTarget): () => void {
  let repeating: { readonly way: string; readonly control: Control; readonly side: number; due: number } | undefined;

  function press(name: string, control: Control): void {
    target.pressed(control);
    const dialog = target.dialog();
    const { device, raw, partOf } = control.info;
    const way = device === 'pad' && !raw && partOf !== 'PadRightStick' ? findControl(name)?.direction : undefined;
    repeating = way ? { way, control, side: control.side, due: performance.now() + REPEAT_DELAY } : undefined;
    if (way) move(dialog, way);
    else if (name === 'PadSouth') focusedIn(dialog)?.click();
    else if (name === 'PadNorth') dialog.querySelector<HTMLElement>('.row:focus-within .reset')?.click();
    else if (name === 'PadWest') unbindFocused(dialog);
    else if (['PadEast', 'PadSelect', 'PadStart'].includes(name)) target.back();
    else if (name === 'PadLeftBumper') turnTab(dialog, -1);
    else if (name === 'PadRightBumper') turnTab(dialog, 1);
  }

  function poll(): void {
    target.poll();
    if (repeating && repeating.control.side !== repeating.side) repeating = undefined;
    if (!repeating || performance.now() < repeating.due) return;
    repeating.due = performance.now() + REPEAT_INTERVAL;
    move(target.dialog(), repeating.way);
  }

  return interceptAndPoll(mapperOf(input).hubs, { devices: input.devices, claims: false, press }, poll);
}
