import { neighboursOf } from '../../bindings/neighbours.js';
import { inputsOf } from '../../bindings/owner.js';
import { allActions } from '../../bindings/rows.js';
import { findControl } from '../../core/controls/catalog.js';
import type { Input } from '../../core/input/input.js';
import type { ActionBindings } from '../../core/mapper/index.js';
import type { Control, Device } from '../../core/source/control.js';
import { onPress } from '../presses.js';
import { controlOf, isUnknown, lacks, whenHeld } from './pads.js';

/** What opens the menu from a pad that has none of `openWith`, and for how many milliseconds it is held. */
const SPARE_CHORD = ['PadSouth', 'PadEast'];
const SPARE_HOLD = 2000;

/** An unmapped pad has no Select to open the menu with, so any of its buttons opens the set-up. */
export const asksForGuide = (input: Input, { info, device }: Control): boolean =>
  !!info.raw &&
  !info.signed &&
  !info.direction &&
  isUnknown(input, device) &&
  !allActions(input).some(({ routes }) => routes.some((route) => route.control.raw));

const onPads = (openWith: readonly string[]): string[] =>
  openWith.filter((name) => findControl(name)?.device === 'pad');

/** Whether the game opens the menu by pad, and this pad's mapping has no button for that. */
export const lacksOpener = (input: Input, openWith: readonly string[], pad: Device): boolean =>
  onPads(openWith).length > 0 && onPads(openWith).every((name) => lacks(input, pad, name));

const binds = ({ routes }: ActionBindings, { info }: Control): boolean =>
  routes.some((route) => [route.control, ...route.held].some(({ base }) => base === info.name));

/** Whether this press opens the menu. It does not if the game binds the control. */
function opens(input: Input, openWith: readonly string[], control: Control): boolean {
  const { info, device } = control;
  const hearing = [input, ...neighboursOf(input)].filter((one) => one.devices?.includes(device) ?? true);
  if (openWith.includes(info.name) || (onPads(openWith).length && asksForGuide(input, control))) {
    return !hearing
      .flatMap(inputsOf)
      .flatMap(allActions)
      .some((action) => action.active && binds(action, control));
  }
  const isPlainButton = info.button && !info.analog && !info.direction && !SPARE_CHORD.includes(info.name);
  const isSpare = (): boolean => !hearing.flatMap(allActions).some((action) => binds(action, control));
  return !!isPlainButton && lacksOpener(input, openWith, device) && isSpare();
}

/** Calls `open` for each press that asks for the menu, and returns what stops it. */
export function watchOpeners(input: Input, openWith: () => readonly string[], open: (by: Control) => void): () => void {
  return onPress(input, (control) => {
    const { device, info } = control;
    if (opens(input, openWith(), control)) {
      open(control);
    } else if (SPARE_CHORD.includes(info.name) && lacksOpener(input, openWith(), device)) {
      const chord = SPARE_CHORD.filter((name) => !lacks(input, device, name));
      whenHeld(
        chord.map((name) => controlOf(input, device, name)),
        SPARE_HOLD,
        () => open(control),
      );
    }
  });
}
