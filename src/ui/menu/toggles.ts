import { allActions, defaultRows } from '../../bindings/rows.js';
import { spellOut } from '../../bindings/words.js';
import { findControl } from '../../core/controls/catalog.js';
import { WASD } from '../../core/controls/presets.js';
import type { Input } from '../../core/input/input.js';
import type { ActionBindings } from '../../core/mapper/index.js';

const OPPOSITES = [
  ['left', 'right'],
  ['up', 'down'],
  ['forward', 'back'],
  ['forward', 'backward'],
];

/** Games pause and quit with these, and would miss every second press. */
const ONE_SHOTS = ['Escape', 'PadStart', 'PadSelect'];

const controlsOf = (action: ActionBindings): string[] =>
  (defaultRows(action).get(undefined) ?? []).map(({ control }) => control);

const wayOf = (control: string): string | undefined =>
  findControl(control)?.direction?.toLowerCase() ?? Object.entries(WASD).find(([, [key]]) => key === control)?.[0];

/** The ways that a button points, by its name or by its first control. Jump is no direction for having the up arrow too. */
const waysOf = (action: ActionBindings): (string | undefined)[] => [
  ...spellOut(action.slot.name).toLowerCase().split(' '),
  wayOf(controlsOf(action)[0]),
];

/** Toggled on together, left and right would fight: right, left, right would walk left. */
function hasOpposite(input: Input, action: ActionBindings): boolean {
  const others = allActions(input)
    .filter((other) => other !== action && other.slot.lanes === 1)
    .flatMap(waysOf);
  const own = waysOf(action);
  return OPPOSITES.some((pair) => pair.some((way, side) => own.includes(way) && others.includes(pair[1 - side])));
}

/** Whether all that the game's definition shows says that this is a button to hold. */
export function suitsToggle(input: Input, action: ActionBindings): boolean {
  const { options } = action.slot.definition;
  const countsPresses = ['repeat', 'buffer', 'queue', 'tap', 'doubleTap', 'subTick'].some((option) => options[option]);
  return (
    !countsPresses && !controlsOf(action).some((control) => ONE_SHOTS.includes(control)) && !hasOpposite(input, action)
  );
}
