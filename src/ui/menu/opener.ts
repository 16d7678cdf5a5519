import { allActions } from '../../bindings/rows.js';
import { findControl } from '../../core/controls/catalog.js';
import type { Input } from '../../core/input/input.js';
import type { Control } from '../../core/source/control.js';
import type { Hub } from '../../core/source/source.js';
import { isUnknown } from './guide.js';

/** A pad that no binding can reach has no Select either, so any of its buttons leads to its set-up. */
export const asksForGuide = (input: Input, { info, device }: Control): boolean =>
  !!info.raw &&
  !info.signed &&
  !info.direction &&
  isUnknown(input, device) &&
  !allActions(input).some(({ routes }) => routes.some((route) => route.control.raw));

/** Whether this press opens the menu. The game comes first. */
export function opens(input: Input, openWith: readonly string[], control: Control, hub: Hub): boolean {
  const byPad = openWith.some((name) => findControl(name)?.device === 'pad');
  if (!openWith.includes(control.info.name) && !(byPad && asksForGuide(input, control))) return false;
  const bound = allActions(input).some(
    ({ active, routes }) => active && routes.some((route) => route.control.base === control.info.name),
  );
  return !bound && !hub.claims(control);
}
