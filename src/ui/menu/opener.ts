import { allActions } from '../../bindings/rows.js';
import type { Input } from '../../core/input/input.js';
import { OFF } from '../../core/mapper/parts.js';
import type { Control, Hub } from '../../core/source/hub.js';
import { isUnknown } from './guide.js';

/** A pad that no binding can reach has no Select either, so any of its buttons leads to its set-up. */
export const asksForGuide = (input: Input, { name, device }: Control): boolean =>
  name.startsWith('PadButton') &&
  isUnknown(input, device) &&
  !allActions(input).some(({ routes }) => routes.some((route) => /^Pad(Button|Axis|Hat)/.test(route.control)));

/** Whether this press opens the menu. The game comes first. */
export function opens(input: Input, openWith: readonly string[], control: Control, hub: Hub): boolean {
  const byPad = openWith.some((name) => name.startsWith('Pad'));
  if (!openWith.includes(control.name) && !(byPad && asksForGuide(input, control))) return false;
  const bound = allActions(input).some(
    ({ rank, routes }) => rank !== OFF && routes.some((route) => route.control === control.name),
  );
  return !bound && !hub.claims(control);
}
